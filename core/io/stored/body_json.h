#pragma once

#include "core/io/stored/json_fields.h"
#include "core/model/body.h"

namespace coppice {

/// Writes a body among the fields of a model or a member, under the name of its kind.
void addBody(Json &json, const Body &body);
Body bodyIn(const Json &json, const Schema &schema, std::size_t depth = 0);

} // namespace coppice
