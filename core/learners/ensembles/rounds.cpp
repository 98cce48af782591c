#include "core/learners/ensembles/rounds.h"

#include <algorithm>

namespace coppice {

LearnerSpec innerLearnerOf(const Settings &settings, const Dataset &data)
{
    LearnerSpec spec = LearnerSpec::parse(settings.phrase(*settings.declaration().innerLearner()));
    spec.learner().requireSuitable(data);
    return spec;
}

LearnerSpec reseeded(LearnerSpec spec, std::int64_t seed)
{
    for (const Option &option : spec.learner().declaration.options)
        if (option.name == "seed")
            spec.settings().set(option, seed);
    return spec;
}

Selection drawRows(RowSpan rows, std::size_t draws, JavaRandom &random)
{
    Selection drawn(rows.begin(), rows.end());
    std::vector<double> weightUpTo;
    if (std::ranges::adjacent_find(rows, std::not_equal_to(), &WeightedRow::weight) != rows.end())
        std::transform_inclusive_scan(rows.begin(), rows.end() - 1, std::back_inserter(weightUpTo),
                                      std::plus(), [](const WeightedRow &row) { return row.weight; });
    const double total = weightUpTo.empty() ? 0 : weightUpTo.back() + rows.back().weight;
    for (WeightedRow &row : drawn)
        row.weight = 0;
    for (; draws > 0 && !rows.empty(); --draws) {
        const double chance = random.nextDouble();
        ++drawn[weightUpTo.empty()
                    ? static_cast<std::size_t>(chance * static_cast<double>(rows.size()))
                    : static_cast<std::size_t>(std::ranges::upper_bound(weightUpTo, chance * total) -
                                               weightUpTo.begin())]
              .weight;
    }
    // Without a branch, since whether a row was drawn cannot be predicted.
    std::size_t kept = 0;
    for (const WeightedRow row : drawn) {
        drawn[kept] = row;
        kept += row.weight > 0 ? 1 : 0;
    }
    drawn.resize(kept);
    return drawn;
}

RoundLog::RoundLog(const StepObserver &observer, const Selection &rows) : m_observer(observer)
{
    if (observer)
        observer(ScopeOpened{Phase::Rounds, rows});
}

RoundLog::~RoundLog()
{
    if (m_observer && std::uncaught_exceptions() == 0)
        m_observer(ScopeClosed());
}

} // namespace coppice
