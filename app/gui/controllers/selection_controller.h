#pragma once

#include "app/gui/controllers/controller.h"

namespace coppice {

/// Shows the current run's tree, follows what is selected in it or in the results with the inspector, and
/// shows the rows behind whatever is selected anywhere.
class SelectionController : public Controller {
    Q_OBJECT

public:
    explicit SelectionController(const WindowParts &parts);

    QAction *const clearAction;

private:
    void showCurrentRun();
    void inspect(NodeIndex node);
    void selectCell(LabelIndex actual, LabelIndex predicted);
    void showRows();

    int m_shownId = 0;
};

} // namespace coppice
