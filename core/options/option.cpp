#include "core/options/option.h"

#include <fmt/format.h>

namespace coppice {

std::string toText(const OptionValue &value)
{
    return std::visit([](auto held) { return fmt::format("{}", held); }, value);
}

std::string allowedValues(const Option &option)
{
    if (option.isSwitch())
        return {};
    const char *kind = std::holds_alternative<double>(option.defaultValue) ? "a number" : "a whole number";
    if (option.excludesLimits)
        return fmt::format("{} between {} and {}", kind, option.minimum, option.maximum);
    if (option.maximum == Option().maximum)
        return fmt::format("{} from {} up", kind, option.minimum);
    return fmt::format("{} from {} to {}", kind, option.minimum, option.maximum);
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
    if (!option.isSwitch())
        help +=
            fmt::format(" Takes {}; the default is {}.", allowedValues(option), toText(option.defaultValue));
    const std::string rules = rulesText(option);
    return rules.empty() ? help : help + " " + rules;
}

} // namespace coppice
