#pragma once

#include "app/gui/controllers/controller.h"

#include <QAction>
#include <QString>

#include <functional>

namespace coppice {

/// Starts a tree by hand: from one leaf, a learned tree, a step of a replay, or text.
class TreeStartController : public Controller {
    Q_OBJECT

public:
    explicit TreeStartController(const WindowParts &parts);

    QAction *const buildAction;
    QAction *const takeOverAction;
    QAction *const typeAction;
    QAction *const relearnAction;

private:
    using Start = std::function<Tree(const TrainingTable &, const Task &)>;

    Run runOnTable() const;
    bool showsTreeStep() const;
    void enableActions();
    void takeOver();
    void typeTree(const QString &before, const QString &fault);
    void relearn();
    void begin(const Run &run, const Start &start, bool sawAllRows,
               const std::function<void(std::exception_ptr)> &onFailure = {});
};

} // namespace coppice
