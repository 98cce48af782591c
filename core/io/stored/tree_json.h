#pragma once

#include "core/io/stored/json_fields.h"
#include "core/model/tree.h"

namespace coppice {

/// A flat list of nodes, so that no parser has to nest as deep as the tree.
Json treeToJson(const Tree &tree);
Tree treeFromJson(const Json &json, const Schema &schema);

} // namespace coppice
