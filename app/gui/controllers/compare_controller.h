#pragma once

#include "app/gui/controllers/controller.h"
#include "core/evaluation/comparison.h"

#include <QAction>
#include <QString>

#include <memory>

namespace coppice {

struct ModelPair;

/// Tests several learners on the same folds, and sets any two side by side.
class CompareController : public Controller {
    Q_OBJECT

public:
    CompareController(const WindowParts &parts, QAction *experimentAction);

    QAction *const tryAllAction;
    QAction *const compareAction;
    QAction *const keepAction;

private:
    void tryAll();
    void compareModels();
    void begin(std::vector<Contender> contenders);
    void startNext(const QString &lane);
    void stop();
    void showContenders();
    void followSelection();
    void keep();

    std::vector<Contender> m_contenders;
    std::size_t m_started = 0;
    TableState m_table;
    TestPlan m_plan;
    std::shared_ptr<const ModelPair> m_pair;
};

} // namespace coppice
