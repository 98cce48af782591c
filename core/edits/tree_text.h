#pragma once

#include "core/model/tree.h"

namespace coppice {

/// Reads a tree in the outline that Coppice and Weka's J48 print. Classes and counts are passed over, and a
/// branch is added for whatever values the text leaves out. The tree has no counts yet, and its tests are the
/// user's. Throws an Error with the name, the line and the cause.
Tree parseTree(std::string_view text, std::string_view name, const Schema &schema);

} // namespace coppice
