#pragma once

#include "core/model/model.h"

#include <filesystem>

namespace coppice {

/// The version that is written. Every earlier one is read too.
inline constexpr int modelFormatVersion = 1;

/// JSON, with every number in full.
std::string modelToText(const Model &model);

/// Validates everything, and throws an Error that uses the name if the text is not a whole model.
Model modelFromText(std::string_view text, const std::string &name);

void saveModel(const Model &model, const std::filesystem::path &path);
Model loadModel(const std::filesystem::path &path);

} // namespace coppice
