#include "core/options/settings.h"

#include "core/support/errors.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>

namespace coppice {
namespace {

[[noreturn]] void refuseValue(const Declaration &declaration, const Option &option, std::string_view text)
{
    throw UsageError(fmt::format("{}: -{} (--{}) takes {}, not {}.", declaration.name, option.flag,
                                 option.name, allowedValues(option), inQuotes(text)));
}

/// `before` is what earlier words have made of the option.
OptionValue parseValue(const Declaration &declaration, const Option &option, const OptionValue &before,
                       std::string_view text)
{
    for (const auto &[word, value] : option.aliases)
        if (word == text)
            return value;
    const auto parseNumber = [&](auto number) -> OptionValue {
        const auto [end, problem] = std::from_chars(text.begin(), text.end(), number);
        if (problem != std::errc() || end != text.end())
            refuseValue(declaration, option, text);
        return number;
    };
    const auto addColumn = [text](ColumnNames names) -> OptionValue {
        names.emplace_back(text);
        return names;
    };
    return std::visit(Overloaded{[](bool) -> OptionValue { return true; },
                                 [text](const Choice &) -> OptionValue { return Choice{std::string(text)}; },
                                 [text](const Phrase &phrase) -> OptionValue {
                                     return Phrase{phrase.kind, std::string(text)};
                                 },
                                 addColumn, parseNumber},
                      before);
}

bool isInRange(const Option &option, const OptionValue &value)
{
    const auto isWithinLimits = [&](auto held) {
        const auto number = static_cast<double>(held);
        if (number == -1 && !option.unset.empty())
            return true;
        return option.excludesLimits ? number > option.minimum && number < option.maximum
                                     : number >= option.minimum && number <= option.maximum;
    };
    return std::visit(
        Overloaded{[&](const Choice &choice) { return std::ranges::count(option.choices, choice.word) > 0; },
                   [](const ColumnNames &) { return true; }, [](const Phrase &) { return true; },
                   isWithinLimits},
        value);
}

/// As splitWords will read it back.
std::string asWord(const std::string &text)
{
    if (!text.empty() && text.find_first_of(" \t\n\r\f\v\"") == std::string::npos)
        return text;
    std::ostringstream stream;
    stream << std::quoted(text);
    return stream.str();
}

/// Weka writes 1 as 1.0, and a name with its package.
bool meansTheSame(const std::string &value, const std::string &word)
{
    return word == value || word == value + ".0" || value.ends_with("." + word);
}

const IdleFlag *findIdleFlag(const Declaration &declaration, std::string_view word)
{
    // Weka's Explorer can add these to the line of any learner.
    static const std::vector<IdleFlag> common{{"batch-size", true},
                                              {"num-decimal-places", true},
                                              {"output-debug-info"},
                                              {"do-not-check-capabilities"}};
    for (const auto *flags : {&declaration.idleFlags, &common})
        for (const IdleFlag &idle : *flags)
            if (word == "-" + idle.flag)
                return &idle;
    return nullptr;
}

const Option &findOption(const Declaration &declaration, std::string_view word)
{
    std::vector<std::string> spellings;
    for (const Option &option : declaration.options) {
        for (const std::string &spelling : {"-" + option.flag, "--" + option.name}) {
            if (word == spelling)
                return option;
            spellings.push_back(spelling);
        }
    }
    throw UsageError(fmt::format("{} has no option {}.{}", declaration.name, inQuotes(word),
                                 spellings.empty() ? " It takes none." : suggestion(word, spellings)));
}

} // namespace

Settings::Settings(const Declaration &declaration) : m_declaration(&declaration)
{
    for (const Option &option : declaration.options)
        m_values.push_back(option.defaultValue);
}

Settings::Settings(const Declaration &declaration, std::span<const std::string> words) : Settings(declaration)
{
    std::vector<const Option *> given;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (const Option *inner = declaration.innerLearner(); inner != nullptr && words[at] == "--") {
            Phrase line{Phrase::Kind::Learner, phrase(*inner)};
            while (++at < words.size())
                line.text += " " + asWord(words[at]);
            set(*inner, line);
            break;
        }
        if (const IdleFlag *idle = findIdleFlag(declaration, words[at])) {
            at += idle->takesValue ? 1 : 0;
            if (!idle->onlyValue.empty() && (at == words.size() || !meansTheSame(idle->onlyValue, words[at])))
                throw UsageError(fmt::format("{}: -{} can only be \"{}\".", declaration.name, idle->flag,
                                             idle->onlyValue));
            continue;
        }
        const Option &option = findOption(declaration, words[at]);
        if (!option.isSwitch() && ++at == words.size())
            throw UsageError(fmt::format("{}: {} needs {} after it.", declaration.name, words.back(),
                                         allowedValues(option)));
        set(option, parseValue(declaration, option, m_values.at(positionOf(option.flag)), words[at]));
        given.push_back(&option);
    }
    for (const Option *option : given)
        if (!applies(*option))
            throw UsageError(fmt::format("{}: -{} (--{}) cannot be used here. {}", declaration.name,
                                         option->flag, option->name, rulesText(*option)));
}

const OptionValue &Settings::value(const Option &option) const
{
    return applies(option) ? m_values.at(positionOf(option.flag)) : option.defaultValue;
}

void Settings::set(const Option &option, const OptionValue &value)
{
    if (value.index() != option.defaultValue.index() || !isInRange(option, value))
        refuseValue(*m_declaration, option, toText(value));
    m_values.at(positionOf(option.flag)) = value;
}

void Settings::setFromText(const Option &option, std::string_view text)
{
    set(option, option.isSwitch() ? OptionValue(text == "on")
                                  : parseValue(*m_declaration, option, option.defaultValue, text));
}

void Settings::renameColumn(const std::string &from, const std::string &to)
{
    for (OptionValue &held : m_values)
        if (auto *names = std::get_if<ColumnNames>(&held))
            std::ranges::replace(*names, from, to);
}

bool Settings::applies(const Option &option) const
{
    return (option.onlyWith.empty() || isSwitchedOn(option.onlyWith)) &&
           std::ranges::none_of(option.notWith,
                                [this](const std::string &flag) { return isSwitchedOn(flag); });
}

std::string Settings::text() const
{
    return textWith(true);
}

std::string Settings::briefText() const
{
    return textWith(false);
}

std::size_t Settings::positionOf(std::string_view flag) const
{
    const auto &options = m_declaration->options;
    return static_cast<std::size_t>(std::ranges::find(options, flag, &Option::flag) - options.begin());
}

bool Settings::isSwitchedOn(std::string_view flag) const
{
    return isOn(m_declaration->options.at(positionOf(flag)));
}

std::string Settings::textWith(bool defaults) const
{
    std::string line = m_declaration->name;
    for (const Option &option : m_declaration->options) {
        const bool changed = value(option) != option.defaultValue;
        if (option.isLearner() || (std::holds_alternative<Phrase>(option.defaultValue) && !changed))
            continue;
        if (const auto *names = std::get_if<ColumnNames>(&value(option)))
            for (const std::string &name : *names)
                line += fmt::format(" -{} {}", option.flag, asWord(name));
        else if (option.isSwitch() && changed)
            line += " -" + option.flag;
        else if (!option.isSwitch() && applies(option) && (changed || defaults))
            line += fmt::format(" -{} {}", option.flag, asWord(toText(value(option))));
    }
    // The inner learner's options take the rest of the line.
    if (const Option *inner = m_declaration->innerLearner();
        inner != nullptr && (defaults || value(*inner) != inner->defaultValue)) {
        const std::string &own = phrase(*inner);
        const std::size_t space = own.find(' ');
        line += fmt::format(" -{} {}{}", inner->flag, own.substr(0, space),
                            space == std::string::npos ? "" : " --" + own.substr(space));
    }
    return line;
}

std::vector<std::string> splitWords(std::string_view line)
{
    std::istringstream stream{std::string(line)};
    std::vector<std::string> words;
    for (std::string word; stream >> std::quoted(word);)
        words.push_back(word);
    return words;
}

} // namespace coppice
