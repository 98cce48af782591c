#pragma once

#include "app/gui/controllers/controller.h"

namespace coppice {

/// Learns and tests models, and lists them.
class LearningController : public Controller {
    Q_OBJECT

public:
    explicit LearningController(const WindowParts &parts);

    QAction *const learnAction;
    QAction *const removeAction;
    QAction *const copyCommandAction;
    QAction *const scoreAction;

private:
    void enableActions();
    bool chooseTestFile();
    void learn();
    void scoreOnFile();
    void test(const Run &run);
    void listRuns();
};

} // namespace coppice
