#pragma once

#include "core/support/task.h"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace coppice {

/// The whole of a file or a pipe. Throws an Error that names the file and the cause.
std::string readFile(const std::filesystem::path &path, const Task &task = {});

using ByteSink = std::function<void(std::string_view)>;

/// Replaces the file only once all that `produce` writes is safely on disk; otherwise the old one stays
/// whole.
void writeFile(const std::filesystem::path &path, const std::function<void(const ByteSink &)> &produce);
void writeFile(const std::filesystem::path &path, std::string_view contents);

} // namespace coppice
