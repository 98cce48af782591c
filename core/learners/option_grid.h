#pragma once

#include "core/learners/learner.h"

namespace coppice {

/// Some values of one of a learner's options.
struct OptionGrid {
    const Option *option = nullptr;
    std::vector<std::string> values; ///< As on a command line; "off" and "on" for a switch.

    /// The learner with one of them, and with whatever switches let it count.
    LearnerSpec apply(LearnerSpec spec, std::size_t value) const;
};

/// Those that can be tuned: the numbers, the choices and the switches, in that order. Seeds are left out.
std::vector<const Option *> tunableOptions(const Learner &learner);

/// A spread of values round the option's default.
OptionGrid usualGrid(const Option &option);

/// From "M 2 5 10"; from "M" for the usual values; and from nothing for the first tunable option. Throws an
/// Error.
OptionGrid readGrid(const std::string &text, const Learner &learner);

} // namespace coppice
