#pragma once

#include "app/gui/controllers/controller.h"

namespace coppice {

/// Shows the rows behind whatever is selected anywhere.
class SelectionController : public Controller {
    Q_OBJECT

public:
    explicit SelectionController(const WindowParts &parts);

    QAction *const clearAction;

private:
    void showRows();
};

} // namespace coppice
