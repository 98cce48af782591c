#pragma once

#include "core/model/model.h"

#include <string>

namespace coppice {

/// A line for each branch, indented by depth, as Weka prints a J48 tree. A leaf ends with its prediction
/// and (rows) or (rows/errors).
std::string outline(const Tree &tree, const Schema &schema);

/// Whether an ensemble's members are written out however long they are.
enum class Members : std::uint8_t { IfShort, All };

/// The learner, the model itself and its size.
std::string modelText(const Model &model, Members members = Members::IfShort);

} // namespace coppice
