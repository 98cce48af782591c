#pragma once

#include "core/io/stored/json_fields.h"
#include "core/model/model.h"

namespace coppice {

Json modelToJson(const Model &model);
Model modelFromJson(const Json &json);

} // namespace coppice
