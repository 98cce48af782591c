#pragma once

#include "app/gui/controller.h"

namespace coppice {

/// Learns and tests models, lists them, and shows their results.
class LearningController : public Controller {
    Q_OBJECT

public:
    LearningController(const WindowParts &parts, QObject *parent);

    QAction *const learnAction;
    QAction *const removeAction;
    QAction *const copyCommandAction;

private:
    void findObjections(bool picksSuitable);
    void enableActions();
    bool chooseTestFile();
    void learn();
    void test(const Run &run);
    void listRuns();
    void showResults();

    const Evaluation *m_shownResults = nullptr;
};

} // namespace coppice
