#pragma once

#include "app/gui/controllers/controllers.h"

class QMainWindow;

namespace coppice {

/// Arranges the controllers' actions in the menu bar and the tool bars.
void createMenus(QMainWindow &window, const WindowParts &parts, Controllers &controllers,
                 QAction *cancelAction);

Theme savedTheme();

} // namespace coppice
