#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace coppice {

using OptionValue = std::variant<bool, std::int64_t, double>;

/// One option of a learner. Its form field, parsing, reference text and saved form all derive from this.
struct Option {
    std::string flag;  ///< Weka's, without the dash: "C".
    std::string name;  ///< The readable flag, without dashes: "confidence".
    std::string label; ///< For a form.
    std::string help;
    OptionValue defaultValue = false; ///< Also gives the type. A switch is off by default.
    double minimum = 0;
    double maximum = std::numeric_limits<std::int32_t>::max();
    bool excludesLimits = false;      ///< The minimum and the maximum themselves are not allowed.
    std::vector<std::string> notWith; ///< Flags of switches that rule this option out.
    std::string onlyWith;             ///< The flag of a switch that this option needs.
    bool advanced = false;

    bool isSwitch() const { return std::holds_alternative<bool>(defaultValue); }
};

/// A flag that may stand in a line copied from Weka, and that changes no result.
struct IdleFlag {
    std::string flag;
    bool takesValue = false;
};

/// What a learner says about itself and its options.
struct Declaration {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::vector<IdleFlag> idleFlags;
};

std::string toText(const OptionValue &value);

/// "a whole number from 1 up", "a number between 0 and 1"; empty for a switch.
std::string allowedValues(const Option &option);

/// "Not with -U or -R.", "Only with -R."; empty if there is no such rule.
std::string rulesText(const Option &option);

/// The help, what the option takes, its default and its rules.
std::string fullHelp(const Option &option);

} // namespace coppice
