#pragma once

#include "core/io/project.h"

#include <filesystem>

namespace coppice {

/// The version that is written. Every earlier one is read too.
inline constexpr int projectFormatVersion = 1;

/// By the extension, or by how the contents start.
bool isProject(const std::filesystem::path &path, std::string_view bytes);

/// Atomic. What several versions of the table share is stored once.
void saveProject(const Project &project, const std::filesystem::path &path, const Task &task = {});

/// These validate everything, and throw an Error that names the file if it is not a whole project.
Project parseProject(const std::string &name, std::string bytes, const Task &task = {});
Project loadProject(const std::filesystem::path &path, const Task &task = {});

} // namespace coppice
