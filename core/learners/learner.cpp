#include "core/learners/learner.h"

#include "core/learners/growing_on.h"
#include "core/learners/registry.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace coppice {
namespace {

bool holdsOnlyTicks(const Dataset &data, ColumnIndex column)
{
    const std::span<const double> values = data.column(column).ranks().values();
    return std::ranges::all_of(values.subspan(1), [](double value) { return value == 0 || value == 1; });
}

bool hasRowWithClass(const Dataset &data)
{
    for (RowIndex row = 0; row < data.rowCount(); ++row)
        if (data.weight(row) > 0 && !isMissing(data.classColumn()[row]))
            return true;
    return false;
}

} // namespace

std::string describe(const Abilities &abilities)
{
    std::vector<std::string_view> needs;
    if (abilities.mostClasses == 0)
        needs.emplace_back("a numeric class");
    else if (!abilities.numericClass)
        needs.emplace_back(abilities.mostClasses == 2 ? "two classes" : "a nominal class");
    if (!abilities.numericAttributes)
        needs.emplace_back(abilities.ticks ? "attributes that are nominal or hold only 0 and 1"
                                           : "nominal attributes");
    if (!abilities.missingValues)
        needs.emplace_back("no missing values");
    return needs.empty() ? "Takes any table." : fmt::format("Needs {}.", fmt::join(needs, ", "));
}

std::optional<Objection> Learner::objectionTo(const Dataset &data) const
{
    if (data.rowCount() == 0)
        return Objection{"The table has no rows to learn from."};
    const Schema &schema = data.schema();
    const std::string className = inQuotes(schema.classAttribute().name);
    if (!hasRowWithClass(data))
        return Objection{fmt::format("No row has a value for the class, {}.", className)};
    const auto isTicked = [&](ColumnIndex column) { return abilities.ticks && holdsOnlyTicks(data, column); };
    if (!schema.hasNominalClass() && !abilities.numericClass && !isTicked(schema.classColumn))
        return Objection{fmt::format("{} needs a nominal class, and {} holds {}.", name(), className,
                                     schema.classAttribute().type == ColumnType::Date ? "dates" : "numbers")};
    if (schema.classCount() > abilities.mostClasses)
        return Objection{
            abilities.mostClasses == 0
                ? fmt::format("{} needs a numeric class, and {} holds labels.", name(), className)
                : fmt::format("{0} needs two classes, and {1} has {2}. OnePerClass can use {0} for each.",
                              name(), className, schema.classCount())};
    for (const ColumnIndex column : schema.predictors())
        if (!abilities.numericAttributes && !schema[column].hasLabels() && !isTicked(column))
            return Objection{fmt::format("{} needs nominal attributes, and {} is not nominal.", name(),
                                         inQuotes(schema[column].name)),
                             "Discretize --method equal-frequency --bins 3"};
    for (const ColumnIndex column : schema.predictors())
        if (!abilities.missingValues && data.column(column).ranks().hasMissing())
            return Objection{fmt::format("{} cannot take missing values, and {} has some.", name(),
                                         inQuotes(schema[column].name)),
                             "ReplaceMissingValues"};
    return std::nullopt;
}

void Learner::requireSuitable(const Dataset &data) const
{
    if (const auto objection = objectionTo(data))
        throw Unsuitable(*objection);
}

LearnerSpec LearnerSpec::parse(std::string_view line)
{
    constexpr std::ptrdiff_t deepest = 8;
    const std::vector<std::string> words = splitWords(line);
    if (std::ranges::count(words, "-W") > deepest)
        throw UsageError("Learners can be put inside each other eight deep at most.");
    if (words.empty())
        throw UsageError("Name a learner, such as J48.");
    LearnerSpec spec(findDeclared(allLearners(), words.front(), "learner"));
    spec.m_settings = Settings(spec.learner().declaration, std::span(words).subspan(1));
    if (const Option *option = spec.learner().declaration.innerLearner()) {
        const LearnerSpec inner = parse(spec.settings().phrase(*option));
        if (!inner.learner().abilities.predicts)
            throw UsageError(fmt::format("{} predicts nothing, so {} cannot use it.", inner.learner().name(),
                                         spec.learner().name()));
        spec.m_settings.set(*option, Phrase{Phrase::Kind::Learner, inner.settings().briefText()});
    }
    return spec;
}

Model LearnerSpec::train(const Dataset &data, RowSpan rows, const Task &task,
                         const StepObserver &observer) const
{
    const double filtering = m_filters.empty() ? 0 : 0.3;
    Filtered filtered{{data}};
    if (!m_filters.empty()) {
        filtered = fitFilters(m_filters, {data, {rows.begin(), rows.end()}}, task.part(0, filtering));
        rows = filtered.table.rows;
    }
    m_learner->requireSuitable(filtered.table.data);
    if (m_start) {
        const TrainingTable table{filtered.table.data, labelledRows(filtered.table.data, rows)};
        Tree tree = growOn(m_start(table.data.schema()), Tree::root, *this, table, task.part(filtering, 1));
        return {data.schema(), std::move(filtered.filters), m_settings.text(), std::move(tree), Origin::User};
    }
    Model model(data.schema(), std::move(filtered.filters), m_settings.text(),
                learn(filtered.table.data, rows, task.part(filtering, 1), observer));
    task.report(1);
    return model;
}

} // namespace coppice
