#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace coppice {

/// One of an option's `choices`.
struct Choice {
    std::string word;

    bool operator==(const Choice &) const = default;
};

/// On a command line, the flag is repeated for each.
using ColumnNames = std::vector<std::string>;

/// A value with a grammar of its own, which the learner reads.
struct Phrase {
    /// "J48 -M 5", "[0 1; 5 0]", "age=2; income=0.5", "M 2 5 10" and "bad".
    enum class Kind : std::uint8_t { Learner, Costs, ColumnWeights, Grid, ClassLabel };

    Kind kind = Kind::Learner;
    std::string text;
    bool operator==(const Phrase &) const = default;
};

using OptionValue = std::variant<bool, std::int64_t, double, Choice, ColumnNames, Phrase>;

/// One option of a learner or a filter. Its form field, parsing, reference text and saved form all derive
/// from this.
struct Option {
    std::string flag;  ///< Weka's, without the dash: "C".
    std::string name;  ///< The readable flag, without dashes: "confidence".
    std::string label; ///< For a form.
    std::string help;
    OptionValue defaultValue = false; ///< Also gives the type. A switch is off by default.
    double minimum = 0;
    double maximum = std::numeric_limits<std::int32_t>::max();
    bool excludesLimits = false; ///< The minimum and the maximum themselves are not allowed.
    std::vector<std::string> choices;
    std::vector<std::string> notWith; ///< Flags of switches that rule this option out.
    std::string onlyWith;             ///< The flag of a switch that this option needs.
    /// Other words that a line may have for a value, as Weka's has numbers for some choices.
    std::vector<std::pair<std::string, OptionValue>> aliases;
    /// What -1 stands for in an option that is otherwise never negative, or no column in one that names some.
    std::string unset;
    bool advanced = false;

    bool isLearner() const
    {
        const auto *phrase = std::get_if<Phrase>(&defaultValue);
        return phrase != nullptr && phrase->kind == Phrase::Kind::Learner;
    }
    bool isSwitch() const { return std::holds_alternative<bool>(defaultValue); }
};

/// A flag that may stand in a line copied from Weka, and that changes no result.
struct IdleFlag {
    std::string flag;
    bool takesValue = false;
    std::string onlyValue; ///< If not empty, any other value would change the result, and is refused.
};

/// What a learner or a filter says about itself and its options.
struct Declaration {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::vector<IdleFlag> idleFlags;

    /// The option that holds another learner, or null.
    const Option *innerLearner() const
    {
        const auto found = std::ranges::find_if(options, &Option::isLearner);
        return found == options.end() ? nullptr : &*found;
    }
};

/// The position of a name, given in any letter case or with Weka's package before it. Throws a UsageError
/// that suggests the nearest; `kind` is what they are names of.
std::size_t findName(const std::vector<std::string> &names, std::string_view name, std::string_view kind);

/// The same among things that have a `declaration`.
template <class Declared>
const Declared &findDeclared(const std::vector<const Declared *> &all, std::string_view name,
                             std::string_view kind)
{
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Declared *each : all)
        names.push_back(each->declaration.name);
    return *all[findName(names, name, kind)];
}

std::string toText(const OptionValue &value);

/// "a whole number from 1 up", "a number between 0 and 1"; empty for a switch.
std::string allowedValues(const Option &option);

/// "Not with -U or -R.", "Only with -R."; empty if there is no such rule.
std::string rulesText(const Option &option);

/// The help, what the option takes, its default and its rules.
std::string fullHelp(const Option &option);

} // namespace coppice
