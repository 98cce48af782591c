#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace coppice {

/// All of coppice-cli. Returns the exit status: 0, 1 for bad data or a failed run, or 2 for bad usage.
int runCommandLine(const std::vector<std::string> &arguments, std::ostream &out, std::ostream &err,
                   bool showsProgress);

} // namespace coppice
