// A decision table (Kohavi 1995): a line for each combination of a few attributes, which a best-first search
// picks by cross-validation. Unlike Weka's, each cell counts all its rows.

#include "core/learners/registry.h"
#include "core/learners/rules/rule_draft.h"
#include "core/learners/rules/table_merit.h"
#include "core/learners/shared_options.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>

namespace coppice {
namespace {

const Option tableColumns{.flag = "A",
                          .name = "attribute",
                          .label = "Attributes",
                          .help = "Makes the table from these attributes, instead of searching for the best.",
                          .defaultValue = ColumnNames(),
                          .unset = "a search"};
const Option tableFolds{
    .flag = "X",
    .name = "folds",
    .label = "Folds",
    .help =
        "The folds of the cross-validation that scores a set of attributes. 1 leaves out one row at a time.",
    .defaultValue = 1,
    .minimum = 1};
const Option tableMeasure{.flag = "E",
                          .name = "measure",
                          .label = "Score by",
                          .help =
                              "Accuracy, root mean squared error, mean absolute error, or the area under the "
                              "ROC curve. Usual is accuracy, or for a numeric class the squared error.",
                          .defaultValue = Choice{"usual"},
                          .choices = {"acc", "rmse", "mae", "auc", "usual"}};
const Option tableNearest{.flag = "I",
                          .name = "nearest",
                          .label = "Use the nearest lines",
                          .help = "A row that matches no line gets the answer of the lines that differ least "
                                  "from it, instead of that of all the rows."};

using ColumnSubset = std::vector<std::size_t>; ///< Ascending positions among the binned columns.

TableCells cellsOf(RowSpan rows, std::span<const BinnedColumn> columns, const ColumnSubset &subset)
{
    TableCells cells(rows);
    for (const std::size_t column : std::views::reverse(subset))
        cells = cells.with(columns[column]);
    return cells;
}

class SubsetSearch {
public:
    SubsetSearch(RuleDraft &draft, std::span<const BinnedColumn> columns, const TableMerit &merit,
                 const Task &task)
        : m_draft(draft), m_columns(columns), m_merit(merit), m_task(task)
    {
    }

    ColumnSubset run()
    {
        constexpr std::size_t mostOpen = 5;
        constexpr int patience = 5;
        Scored best{m_merit.of(TableCells(m_merit.rows())), {}};
        std::vector<Scored> open{best};
        double done = 0;
        for (int stale = 0; stale < patience && !open.empty();) {
            const Scored head = open.front();
            open.erase(open.begin());
            ++stale;
            const std::vector<Scored> extensions = extend(head.subset);
            for (const Scored &extension : extensions) {
                open.insert(std::ranges::upper_bound(open, extension.merit, std::greater(), &Scored::merit),
                            extension);
                open.resize(std::min(open.size(), mostOpen));
                if (extension.merit - best.merit > 1e-5) {
                    best = extension;
                    stale = 0;
                }
            }
            report(head, extensions, best);
            m_task.report(done += (1 - done) / 6);
        }
        return best.subset;
    }

private:
    struct Scored {
        double merit = 0;
        ColumnSubset subset;
    };

    std::vector<Scored> extend(const ColumnSubset &subset)
    {
        std::vector<std::size_t> added;
        for (std::size_t column = 0; column < m_columns.size(); ++column)
            if (!std::ranges::binary_search(subset, column))
                added.push_back(column);
        const TableCells cells = cellsOf(m_merit.rows(), m_columns, subset);
        std::vector<Scored> extensions(added.size(), {0, subset});
        forEachInParallel(added.size(), m_task.silent(), [&](std::size_t i) {
            ColumnSubset &wider = extensions[i].subset;
            wider.insert(std::ranges::lower_bound(wider, added[i]), added[i]);
            const auto known = m_known.find(wider);
            extensions[i].merit =
                known != m_known.end() ? known->second : m_merit.of(cells.with(m_columns[added[i]]));
        });
        for (const Scored &extension : extensions)
            m_known.emplace(extension.subset, extension.merit);
        return extensions;
    }

    std::string namesOf(const ColumnSubset &subset) const
    {
        std::string names;
        for (const std::size_t column : subset)
            names += (names.empty() ? "" : ", ") + m_draft.data().schema()[m_columns[column].column].name;
        return names.empty() ? "no attribute" : names;
    }

    void report(const Scored &head, std::span<const Scored> extensions, const Scored &best)
    {
        if (!m_draft.isWatched() || extensions.empty())
            return;
        Remarked step{fmt::format("The table of {} ({:.3f}) is tried with each other attribute. The best so "
                                  "far is that of {} ({:.3f}).",
                                  namesOf(head.subset), head.merit, namesOf(best.subset), best.merit),
                      {{"attributes", "merit"}}};
        for (const Scored &extension : extensions)
            step.table.push_back({namesOf(extension.subset), fmt::format("{:.3f}", extension.merit)});
        m_draft.take(std::move(step));
    }

    RuleDraft &m_draft;
    std::span<const BinnedColumn> m_columns;
    const TableMerit &m_merit;
    const Task &m_task;
    std::map<ColumnSubset, double> m_known;
};

std::vector<ColumnIndex> offeredColumns(const Schema &schema, const ColumnNames &names)
{
    std::vector<ColumnIndex> predictors = schema.predictors();
    std::set<ColumnIndex> named;
    for (const std::string &name : names)
        if (!std::ranges::binary_search(predictors, *named.insert(columnNamed(schema.names(), name)).first))
            throw Error(fmt::format("DecisionTable cannot use {}, which is the class, text or ignored.",
                                    inQuotes(name)));
    return names.empty() ? predictors : std::vector(named.begin(), named.end());
}

TableMeasure measureFor(const Schema &schema, const Settings &settings)
{
    if (settings.choice(tableMeasure) == "usual")
        return schema.hasNominalClass() ? TableMeasure::Accuracy : TableMeasure::RootMeanSquaredError;
    const auto measure = choiceAs<TableMeasure>(settings, tableMeasure);
    if (!schema.hasNominalClass() &&
        (measure == TableMeasure::Accuracy || measure == TableMeasure::AreaUnderCurve))
        throw Error(fmt::format("DecisionTable cannot score a numeric class by {}. Use rmse or mae.",
                                settings.choice(tableMeasure)));
    return measure;
}

Body learnDecisionTable(const Training &training)
{
    const Dataset &data = training.data;
    const Settings &settings = training.settings;
    RuleDraft draft(training);
    const Selection &rows = draft.rows();
    const std::vector<BinnedColumn> columns =
        binColumns(data, rows, offeredColumns(data.schema(), settings.columns(tableColumns)),
                   training.task.part(0, 0.2));
    ColumnSubset subset(columns.size());
    std::iota(subset.begin(), subset.end(), 0);
    if (settings.columns(tableColumns).empty() && !rows.empty()) {
        const std::size_t folds = countOf(settings, tableFolds);
        const TableMerit merit(data, rows, measureFor(data.schema(), settings),
                               folds > 1 ? std::optional(folds) : std::nullopt);
        subset = SubsetSearch(draft, columns, merit, training.task.part(0.2, 1)).run();
    }

    Rule otherwise;
    otherwise.fit(data, rows);
    cellsOf(rows, columns, subset).forEachCell([&](std::span<const TableCells::Member> members) {
        training.task.checkpoint();
        Selection own;
        for (const TableCells::Member &member : members)
            own.push_back(rows[member.position]);
        Proposal line;
        for (const std::size_t column : subset)
            line.rule.terms.push_back(columns[column].termFor(columns[column].binOfRow[own.front().row]));
        line.rule.fit(data, own);
        if (!subset.empty())
            draft.add(std::move(line));
    });
    const bool usesNearest = settings.isOn(tableNearest) && !subset.empty();
    return draft.close(std::move(otherwise),
                       {.conflict = Conflict::Vote,
                        .unmatched = usesNearest ? Unmatched::Nearest : Unmatched::Default,
                        .estimate = Estimate::Laplace,
                        .isTable = true});
}

} // namespace

const Learner &decisionTable()
{
    static const Learner learner{
        .declaration = {.name = "DecisionTable",
                        .summary = "A look-up table on the few attributes that predict best.",
                        .options = {tableColumns, tableFolds, tableMeasure, tableNearest},
                        .idleFlags = {{"R"}, {"S", true, "weka.attributeSelection.BestFirst -D 1 -N 5"}}},
        .abilities = {.numericClass = true},
        .learn = learnDecisionTable,
        .pseudocode = {{Cue::Cover, "begin with no attribute"},
                       {Cue::Remark, "try each one more, until five rounds find nothing better"},
                       {Cue::AddRule, "write a line for each combination that occurs"}}};
    return learner;
}

} // namespace coppice
