#include "core/options/option.h"

#include "core/support/errors.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace coppice {

std::size_t findName(const std::vector<std::string> &names, std::string_view name, std::string_view kind)
{
    name.remove_prefix(name.rfind('.') + 1);
    const auto found = std::ranges::find_if(
        names, [name](const std::string &known) { return equalIgnoringCase(known, name); });
    if (found == names.end())
        throw UsageError(fmt::format("There is no {} {}.{}", kind, inQuotes(name), suggestion(name, names)));
    return static_cast<std::size_t>(found - names.begin());
}

std::string toText(const OptionValue &value)
{
    return std::visit(Overloaded{
                          [](const Choice &choice) { return choice.word; },
                          [](const Phrase &phrase) { return phrase.text.empty() ? "none" : phrase.text; },
                          [](const ColumnNames &names) {
                              return names.empty() ? "all" : fmt::format("{}", fmt::join(names, ", "));
                          },
                          [](auto number) { return fmt::format("{}", number); },
                      },
                      value);
}

std::string allowedValues(const Option &option)
{
    if (option.isSwitch())
        return {};
    if (std::holds_alternative<Choice>(option.defaultValue))
        return fmt::format("one of {}", fmt::join(option.choices, ", "));
    if (std::holds_alternative<ColumnNames>(option.defaultValue))
        return "a column's name each time";
    if (const auto *phrase = std::get_if<Phrase>(&option.defaultValue)) {
        constexpr std::array forms{"a learner, whose own options follow --",
                                   "a matrix such as \"[0 1; 5 0]\"", "a list such as \"age=2; income=0.5\"",
                                   "a flag without its dash, and any values, such as \"M 2 5 10\"",
                                   "one of the class's labels"};
        return forms.at(static_cast<std::size_t>(phrase->kind));
    }
    const char *kind = std::holds_alternative<double>(option.defaultValue) ? "a number" : "a whole number";
    const std::string unset = option.unset.empty() ? "" : ", or -1 for " + option.unset;
    if (option.excludesLimits)
        return fmt::format("{} between {} and {}{}", kind, option.minimum, option.maximum, unset);
    if (option.maximum == Option().maximum)
        return fmt::format("{} from {} up{}", kind, option.minimum, unset);
    return fmt::format("{} from {} to {}{}", kind, option.minimum, option.maximum, unset);
}

std::string rulesText(const Option &option)
{
    std::vector<std::string> rules;
    if (!option.onlyWith.empty())
        rules.push_back(fmt::format("Only with -{}.", option.onlyWith));
    if (!option.notWith.empty())
        rules.push_back(fmt::format("Not with -{}.", fmt::join(option.notWith, " or -")));
    return fmt::format("{}", fmt::join(rules, " "));
}

std::string fullHelp(const Option &option)
{
    std::string help = option.help;
    const std::string usual = toText(option.defaultValue);
    const bool startsUnset =
        !option.unset.empty() && (usual == "-1" || std::holds_alternative<ColumnNames>(option.defaultValue));
    if (!option.isSwitch())
        help += fmt::format(" Takes {}; the default is {}.", allowedValues(option),
                            startsUnset ? option.unset : usual);
    const std::string rules = rulesText(option);
    return rules.empty() ? help : help + " " + rules;
}

} // namespace coppice
