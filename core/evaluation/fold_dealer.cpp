#include "core/evaluation/fold_dealer.h"

#include "core/support/errors.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <array>
#include <numeric>
#include <set>

namespace coppice {
namespace {

using Round = FoldDealer::Round;

/// The rows of each value of a column, in order of first appearance. A row without a value is a group by
/// itself.
std::vector<Selection> groupsOf(const Dataset &data, const std::string &name)
{
    const RankedColumn &ranks = data.column(columnNamed(data.schema().names(), name)).ranks();
    std::vector<Selection> groups;
    std::vector<std::size_t> numberOfCode(ranks.codeCount());
    ranks.withCodes([&](const auto *codes) {
        for (const WeightedRow &row : allRows(data)) {
            std::size_t &number = numberOfCode[codes[row.row]];
            if (number == 0 || codes[row.row] == missingCode) {
                groups.emplace_back();
                number = groups.size();
            }
            groups[number - 1].push_back(row);
        }
    });
    return groups;
}

double commonestClass(const Dataset &data, RowSpan rows)
{
    std::map<double, std::size_t> counts;
    for (const WeightedRow &row : rows)
        if (const double label = data.classColumn()[row.row];
            data.schema().hasNominalClass() && !isMissing(label))
            ++counts[label];
    return counts.empty()
               ? -1
               : std::ranges::max_element(counts, {}, [](const auto &entry) { return entry.second; })->first;
}

Fold foldOfGroups(std::span<const Selection> groups, const std::function<bool(std::size_t)> &isTested,
                  JavaRandom &random)
{
    Fold fold;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        Selection &side = isTested(group) ? fold.test : fold.training;
        side.insert(side.end(), groups[group].begin(), groups[group].end());
    }
    shuffle(fold.training, random);
    return fold;
}

Round stratifiedRound(const Dataset &data, std::size_t folds, JavaRandom random)
{
    Selection rows = allRows(data);
    shuffle(rows, random);
    stratify(data, rows, folds);
    return [rows = std::move(rows), folds, random](std::size_t number) mutable {
        Fold fold = cutFold(rows, folds, number);
        shuffle(fold.training, random);
        return fold;
    };
}

/// Class by class, each group in turn goes to the fold that has the fewest rows of its commonest class so
/// far.
Round groupedRound(const Dataset &data, std::vector<Selection> groups, std::size_t folds, JavaRandom random)
{
    shuffle(groups, random);
    std::map<double, std::vector<std::size_t>> groupsOfClass;
    for (std::size_t group = 0; group < groups.size(); ++group)
        groupsOfClass[commonestClass(data, groups[group])].push_back(group);
    std::vector<std::size_t> foldOf(groups.size());
    std::vector<std::size_t> rowsInFold(folds);
    for (const auto &[label, members] : groupsOfClass) {
        std::set<std::array<std::size_t, 3>> byNeed;
        for (std::size_t fold = 0; fold < folds; ++fold)
            byNeed.insert({0, rowsInFold[fold], fold});
        for (const std::size_t group : members) {
            const auto [ofClass, inAll, fold] = byNeed.extract(byNeed.begin()).value();
            foldOf[group] = fold;
            rowsInFold[fold] = inAll + groups[group].size();
            byNeed.insert({ofClass + groups[group].size(), rowsInFold[fold], fold});
        }
    }
    return [groups = std::move(groups), foldOf, random](std::size_t number) mutable {
        return foldOfGroups(groups, [&](std::size_t group) { return foldOf[group] == number; }, random);
    };
}

std::size_t trainingRowsOf(std::size_t rows, double percent)
{
    const double training = std::floor(static_cast<double>(rows) * percent / 100 + 0.5);
    if (!(training > 0) || training >= static_cast<double>(rows))
        throw Error(fmt::format("Training on {} % of {} leaves no row to {}.", percent, counted(rows, "row"),
                                training > 0 ? "test on" : "learn from"));
    return static_cast<std::size_t>(training);
}

Fold foldOfStretch(RowSpan rows, std::size_t start, std::size_t end)
{
    const RowSpan training = rows.first(start);
    const RowSpan test = rows.subspan(start, end - start);
    return {{training.begin(), training.end()}, {test.begin(), test.end()}};
}

Round splitRound(const Dataset &data, std::vector<Selection> groups, std::size_t trainingRows,
                 JavaRandom random)
{
    if (groups.empty()) {
        Selection rows = allRows(data);
        shuffle(rows, random);
        return [rows = std::move(rows), trainingRows](std::size_t) {
            return foldOfStretch(rows, trainingRows, rows.size());
        };
    }
    shuffle(groups, random);
    std::size_t trained = 1;
    for (std::size_t rows = groups.front().size();
         trained + 1 < groups.size() && rows + groups[trained].size() / 2 < trainingRows;)
        rows += groups[trained++].size();
    return [groups = std::move(groups), trained, random](std::size_t) mutable {
        return foldOfGroups(groups, [trained](std::size_t group) { return group >= trained; }, random);
    };
}

Round timeRound(const Dataset &data, const InTimeOrder &plan)
{
    const ColumnIndex column = columnNamed(data.schema().names(), plan.column);
    const std::string name = inQuotes(plan.column);
    if (data.schema()[column].hasLabels())
        throw Error(name +
                    " holds labels, which have no order in time. Choose a column of dates or numbers.");
    if (data.column(column).ranks().hasMissing())
        throw Error("Some rows have no " + name +
                    ", so they are neither past nor future. Fill them in or delete them.");
    Selection rows = allRows(data);
    const auto timeOf = [&](const WeightedRow &row) { return data.cell(row.row, column); };
    data.column(column).ranks().withCodes([&](const auto *codes) {
        std::ranges::stable_sort(rows, {}, [codes](const WeightedRow &row) { return codes[row.row]; });
    });

    const std::size_t first = trainingRowsOf(rows.size(), plan.trainingPercent);
    std::vector<std::size_t> starts;
    for (std::size_t fold = 0; fold < plan.folds; ++fold) {
        // A cut moves to the nearer end of the moment that it falls in.
        const auto wanted =
            rows.begin() + static_cast<std::ptrdiff_t>(first + fold * (rows.size() - first) / plan.folds);
        const auto moment = std::ranges::equal_range(rows, timeOf(*wanted), {}, timeOf);
        const bool takesStart =
            moment.begin() != rows.begin() &&
            (moment.end() == rows.end() || wanted - moment.begin() <= moment.end() - wanted);
        const auto start =
            static_cast<std::size_t>((takesStart ? moment.begin() : moment.end()) - rows.begin());
        if (start == rows.size() || (!starts.empty() && start <= starts.back()))
            throw Error(fmt::format("{} has too few different values to test {} on.", name,
                                    counted(plan.folds, "later stretch", "later stretches")));
        starts.push_back(start);
    }
    starts.push_back(rows.size());
    return [rows = std::move(rows), starts](std::size_t fold) {
        return foldOfStretch(rows, starts[fold], starts[fold + 1]);
    };
}

} // namespace

FoldDealer::FoldDealer(const Dataset &data, const TestPlan &plan)
{
    std::vector<Selection> groups;
    std::size_t units = data.rowCount();
    const auto adopt = [&](const Dealing &dealing) {
        m_seed = dealing.seed;
        m_repeats = dealing.repeats;
        if (!dealing.groupBy.empty()) {
            groups = groupsOf(data, dealing.groupBy);
            units = groups.size();
        }
    };
    const auto requireUnits = [&](std::size_t needed) {
        if (needed > units)
            throw Error(fmt::format("This test needs at least {}, and the table has {}. Use fewer folds, or "
                                    "test on the training rows.",
                                    counted(needed, groups.empty() ? "row" : "group"),
                                    counted(units, groups.empty() ? "row" : "group")));
    };
    const auto crossValidate = [&](std::size_t folds) {
        if (folds < 2)
            throw UsageError("Cross-validation needs at least 2 folds.");
        requireUnits(folds);
        m_foldsInRound = folds;
        m_startRound = [=](JavaRandom random) {
            return groups.empty() ? stratifiedRound(data, folds, random)
                                  : groupedRound(data, groups, folds, random);
        };
    };
    std::visit(Overloaded{
                   [&](const CrossValidation &cv) {
                       adopt(cv.dealing);
                       crossValidate(cv.folds);
                   },
                   [&](const LeaveOneOut &each) {
                       adopt(each.dealing);
                       crossValidate(std::max<std::size_t>(units, 2));
                   },
                   [&](const PercentageSplit &split) {
                       adopt(split.dealing);
                       requireUnits(2);
                       m_foldsInRound = 1;
                       m_startRound = [=, rows = trainingRowsOf(data.rowCount(), split.trainingPercent)](
                                          JavaRandom random) {
                           return splitRound(data, groups, rows, random);
                       };
                   },
                   [&](const InTimeOrder &time) {
                       m_foldsInRound = time.folds;
                       m_startRound = [round = timeRound(data, time)](JavaRandom) { return round; };
                   },
                   [](const auto &) {},
               },
               plan);
}

Fold FoldDealer::next()
{
    const std::size_t fold = m_dealt % m_foldsInRound;
    if (fold == 0)
        m_round = m_startRound(JavaRandom(
            static_cast<std::int64_t>(static_cast<std::uint64_t>(m_seed) + m_dealt / m_foldsInRound)));
    ++m_dealt;
    return m_round(fold);
}

} // namespace coppice
