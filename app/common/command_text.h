#pragma once

#include "core/io/read_options.h"

#include <span>
#include <string>
#include <vector>

namespace coppice {

/// The words on coppice-cli's command line that ask for these options.
std::vector<std::string> flagsOf(const ReadOptions &options);

/// The words as one line for a POSIX shell, quoted where they need it.
std::string shellLine(std::span<const std::string> words);

} // namespace coppice
