#include "core/learners/option_grid.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace coppice {

LearnerSpec OptionGrid::apply(LearnerSpec spec, std::size_t value) const
{
    for (const Option &other : spec.learner().declaration.options)
        if (other.flag == option->onlyWith || std::ranges::count(option->notWith, other.flag) > 0)
            spec.settings().set(other, other.flag == option->onlyWith);
    spec.settings().setFromText(*option, values[value]);
    return spec;
}

std::vector<const Option *> tunableOptions(const Learner &learner)
{
    std::vector<const Option *> options;
    for (const Option &option : learner.declaration.options)
        if (option.name != "seed" && !std::holds_alternative<Phrase>(option.defaultValue) &&
            !std::holds_alternative<ColumnNames>(option.defaultValue))
            options.push_back(&option);
    std::ranges::stable_sort(options, {}, [](const Option *option) {
        return std::tuple(option->advanced, option->isSwitch(), !option->choices.empty());
    });
    return options;
}

OptionGrid usualGrid(const Option &option)
{
    if (option.isSwitch())
        return {&option, {"off", "on"}};
    if (!option.choices.empty())
        return {&option, option.choices};
    const auto *whole = std::get_if<std::int64_t>(&option.defaultValue);
    const double usual = whole ? static_cast<double>(*whole) : std::get<double>(option.defaultValue);
    std::set<double> numbers{1, 2, 3, 5, 8, 13, 20, 35};
    if (!whole && (option.maximum <= 1 || usual <= 0))
        numbers = {0.001, 0.01, 0.05, 0.1, 0.25, 0.5};
    else if (usual >= 10)
        numbers = {std::ceil(usual / 10), std::ceil(usual / 4), std::ceil(usual / 2), 2 * usual, 4 * usual};
    numbers.insert(usual);
    OptionGrid grid{&option};
    for (const double number : numbers)
        if (number >= option.minimum && number <= option.maximum)
            grid.values.push_back(exactText(number));
    if (usual == -1)
        grid.values.emplace_back("-1");
    return grid;
}

OptionGrid readGrid(const std::string &text, const Learner &learner)
{
    const std::vector<std::string> words = splitWords(text);
    const std::vector<const Option *> options = tunableOptions(learner);
    if (options.empty())
        throw Error(learner.name() + " has no option to tune.");
    if (words.empty())
        return usualGrid(*options.front());
    std::vector<std::string> flags;
    for (const Option *option : options) {
        const std::string_view named =
            std::string_view(words.front())
                .substr(std::min(words.front().find_first_not_of('-'), words.front().size()));
        if (named == option->flag || named == option->name)
            return words.size() == 1 ? usualGrid(*option)
                                     : OptionGrid{option, {words.begin() + 1, words.end()}};
        flags.push_back(option->flag);
    }
    throw Error(fmt::format("{} has no option {} to tune. It has {}.", learner.name(),
                            inQuotes(words.front()), listInQuotes(flags)));
}

} // namespace coppice
