#pragma once

#include "app/gui/workbench.h"
#include "app/gui/workspace.h"

namespace coppice {

/// How the views and the panels stand, for a project to keep.
std::string viewStateOf(const Workbench &bench, const Workspace &workspace);

/// Passes over whatever it does not understand, since none of it is the user's work.
void restoreViewState(const std::string &state, Workbench &bench, Workspace &workspace);

} // namespace coppice
