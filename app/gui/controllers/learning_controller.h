#pragma once

#include "app/gui/controllers/controller.h"

namespace coppice {

/// Learns and tests models, lists them, and shows their results.
class LearningController : public Controller {
    Q_OBJECT

public:
    explicit LearningController(const WindowParts &parts);

    QAction *const learnAction;
    QAction *const removeAction;
    QAction *const copyCommandAction;
    QAction *const scoreAction;

private:
    QString commandLine(const Run &run) const;
    void enableActions();
    bool chooseTestFile();
    void learn();
    void scoreOnFile();
    void test(const Run &run);
    void listRuns();
    void showResults();
};

} // namespace coppice
