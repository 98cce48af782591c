#include "core/learners/rules/table_merit.h"

#include "core/data/roc_area.h"
#include "core/data/sampling.h"

#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace coppice {

TableCells::TableCells(RowSpan rows) : m_rows(rows), m_members(rows.size())
{
    for (std::uint32_t position = 0; position < rows.size(); ++position)
        m_members[position] = {0, position};
}

TableCells TableCells::with(const BinnedColumn &column) const
{
    const auto binOf = [&](const Member &member) { return column.binOfRow[m_rows[member.position].row]; };
    std::vector<std::uint32_t> ends(column.bins.size() + 2);
    for (const Member &member : m_members)
        ++ends[binOf(member) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    TableCells finer;
    finer.m_rows = m_rows;
    finer.m_members.resize(m_members.size());
    for (const Member &member : m_members)
        finer.m_members[ends[binOf(member)]++] = member;

    std::uint32_t cell = 0;
    std::uint32_t next = 0;
    for (const std::uint32_t end : ends) {
        for (std::uint32_t before = std::numeric_limits<std::uint32_t>::max(); next < end; ++next) {
            Member &member = finer.m_members[next];
            cell += member.cell != before ? 1 : 0;
            before = std::exchange(member.cell, cell);
        }
    }
    return finer;
}

/// The weight of each class in a cell, or the sum of its numbers.
class TableMerit::CellTotals {
public:
    explicit CellTotals(const TableMerit &merit) : m_merit(merit), m_weights(merit.m_classCount) {}

    void fill(std::span<const TableCells::Member> members)
    {
        for (const LabelIndex label : m_present)
            m_weights[label] = 0;
        m_present.clear();
        m_weight = 0;
        m_sum = 0;
        for (const TableCells::Member &member : members) {
            if (!m_weights.empty() && m_weights[classOf(member.position)] == 0)
                m_present.push_back(classOf(member.position));
            add({&member, 1}, 1);
        }
    }

    void add(std::span<const TableCells::Member> members, double sign)
    {
        for (const TableCells::Member &member : members) {
            const double weight = sign * m_merit.m_rows[member.position].weight;
            m_weight += weight;
            if (m_weights.empty())
                m_sum += weight * m_merit.m_targets[member.position];
            else
                m_weights[classOf(member.position)] += weight;
        }
    }

    double probabilityOf(std::size_t label) const
    {
        return (1 + m_weights[label]) / (m_weight + static_cast<double>(m_weights.size()));
    }

    double lossOn(std::uint32_t position) const
    {
        const bool isSquared = m_merit.m_measure == TableMeasure::RootMeanSquaredError;
        if (m_weights.empty()) {
            const double miss = m_merit.m_targets[position] - (m_weight > 0 ? m_sum / m_weight : 0);
            return isSquared ? miss * miss : std::abs(miss);
        }
        const LabelIndex actual = classOf(position);
        if (m_merit.m_measure == TableMeasure::Accuracy) {
            const double own = m_weights[actual];
            const auto beatsIt = [&](LabelIndex label) {
                return m_weights[label] > own + (label < actual ? -weightTolerance : weightTolerance);
            };
            return std::ranges::any_of(m_present, beatsIt) ? 1 : 0;
        }
        const auto classes = static_cast<double>(m_weights.size());
        if (!isSquared)
            return 2 * (1 - probabilityOf(actual)) / classes;
        double squares =
            (classes - static_cast<double>(m_present.size())) / ((m_weight + classes) * (m_weight + classes));
        for (const LabelIndex label : m_present)
            squares += probabilityOf(label) * probabilityOf(label);
        return (squares - 2 * probabilityOf(actual) + 1) / classes;
    }

private:
    LabelIndex classOf(std::uint32_t position) const
    {
        return static_cast<LabelIndex>(m_merit.m_targets[position]);
    }

    const TableMerit &m_merit;
    std::vector<double> m_weights;
    std::vector<LabelIndex> m_present;
    double m_weight = 0;
    double m_sum = 0;
};

TableMerit::TableMerit(const Dataset &data, Selection rows, TableMeasure measure,
                       std::optional<std::size_t> folds)
    : m_rows(std::move(rows)), m_measure(measure), m_classCount(data.schema().classCount())
{
    const std::size_t count = std::min(folds.value_or(m_rows.size()), m_rows.size());
    if (count < m_rows.size()) {
        JavaRandom random(1);
        shuffle(m_rows, random);
        stratify(data, m_rows, count);
    } else {
        sortByRow(m_rows);
    }
    const Constant spread =
        m_classCount == 0 ? std::get<Constant>(fitPredictor(data, m_rows)) : Constant{0, 1};
    for (const WeightedRow &row : m_rows) {
        m_foldOf.push_back(static_cast<std::uint32_t>(m_foldOf.size() * count / m_rows.size()));
        m_targets.push_back(spread.deviation > 0 ? data.classColumn()[row.row] / spread.deviation -
                                                       spread.value / spread.deviation
                                                 : 0);
    }
    m_alone = predict(TableCells(m_rows));
}

void TableMerit::predictFold(const CellTotals &totals, std::span<const TableCells::Member> fold,
                             bool hasOthers, Outcomes &outcomes) const
{
    for (const auto &[cell, position] : fold) {
        if (m_measure != TableMeasure::AreaUnderCurve) {
            outcomes.losses[position] = hasOthers ? totals.lossOn(position) : m_alone.losses[position];
            continue;
        }
        for (std::size_t label = 0, at = position * m_classCount; label < m_classCount; ++label, ++at)
            outcomes.probabilities[at] = hasOthers ? totals.probabilityOf(label) : m_alone.probabilities[at];
    }
}

TableMerit::Outcomes TableMerit::predict(const TableCells &cells) const
{
    Outcomes outcomes{
        std::vector<double>(m_rows.size()),
        std::vector<double>(m_measure == TableMeasure::AreaUnderCurve ? m_rows.size() * m_classCount : 0)};
    CellTotals totals(*this);
    cells.forEachCell([&](std::span<const TableCells::Member> members) {
        if (m_foldOf[members.front().position] == m_foldOf[members.back().position] &&
            !m_alone.losses.empty()) {
            predictFold(totals, members, false, outcomes);
            return;
        }
        totals.fill(members);
        while (!members.empty()) {
            const auto isLater = [&](const TableCells::Member &member) {
                return m_foldOf[member.position] != m_foldOf[members.front().position];
            };
            const std::span fold(members.begin(), std::ranges::find_if(members, isLater));
            totals.add(fold, -1);
            predictFold(totals, fold, true, outcomes);
            totals.add(fold, 1);
            members = members.subspan(fold.size());
        }
    });
    return outcomes;
}

double TableMerit::of(const TableCells &cells) const
{
    const Outcomes outcomes = predict(cells);
    if (m_measure == TableMeasure::AreaUnderCurve)
        return areaUnderCurve(outcomes.probabilities);
    double loss = 0;
    for (std::size_t position = 0; position < m_rows.size(); ++position)
        loss += m_rows[position].weight * outcomes.losses[position];
    loss /= totalWeight(m_rows);
    if (m_measure == TableMeasure::Accuracy)
        return 100 * (1 - loss);
    return m_measure == TableMeasure::RootMeanSquaredError ? -std::sqrt(std::max(loss, 0.0)) : -loss;
}

double TableMerit::areaUnderCurve(std::span<const double> probabilities) const
{
    double area = 0;
    std::vector<ScoredRow> scored(m_rows.size());
    for (std::size_t label = 0; label < m_classCount; ++label) {
        double weight = 0;
        for (std::size_t position = 0; position < scored.size(); ++position) {
            scored[position] = {probabilities[position * m_classCount + label], m_rows[position].weight,
                                m_targets[position] == static_cast<double>(label)};
            weight += scored[position].isPositive ? scored[position].weight : 0;
        }
        area += weight * areaUnderRoc(scored).value_or(0.5);
    }
    return area / totalWeight(m_rows);
}

} // namespace coppice
