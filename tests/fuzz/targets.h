#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::fuzzing {

/// One parser, to be given arbitrary bytes.
struct Target {
    std::string_view name;
    /// Parses the input and uses the result. It may throw an Error; whatever else goes wrong is a fault.
    void (*run)(std::string_view input);
    bool isJson = false;
    /// Seeds besides the files in seeds/NAME.
    std::vector<std::string> (*moreSeeds)() = nullptr;

    /// Inputs that it accepts, for the fuzzer to start from.
    std::vector<std::string> seeds() const;
};

std::span<const Target> allTargets();

} // namespace coppice::fuzzing
