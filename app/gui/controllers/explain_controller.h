#pragma once

#include "app/gui/controllers/controller.h"

#include <QAction>

#include <optional>

namespace coppice {

class BayesPage;
class NeighboursPage;

/// Tries one row on the current model, and shows its way through whichever view that has.
class ExplainController : public Controller {
    Q_OBJECT

public:
    explicit ExplainController(const WindowParts &parts);

    QAction *const tryAction;

private:
    void followRun();
    void load();
    void explainRow();
    void tryCurrentRow();
    bool isWanted() const;

    BayesPage *m_bayes = nullptr; ///< These two are made on first use.
    NeighboursPage *m_neighbours = nullptr;
    bool m_isLoaded = false;
    std::optional<RowIndex> m_rowToPick;
};

} // namespace coppice
