#include "core/model/tree_router.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace coppice {
namespace {

constexpr NodeIndex isEnd = NodeIndex{1} << 31;

} // namespace

TreeRouter::TreeRouter(const Tree &tree, const Schema &schema) : m_steps(tree.size())
{
    std::vector<NodeIndex> wayTo(tree.size());
    for (NodeIndex node = 0; node < tree.size(); ++node)
        wayTo[node] = addStep(tree[node], schema, m_steps[node]) ? node : node | isEnd;
    for (NodeIndex &way : m_ways)
        way = wayTo[way];
    m_start = wayTo[Tree::root];
}

bool TreeRouter::addStep(const Node &node, const Schema &schema, Step &step)
{
    // Every row's cell is fetched from each of the columns.
    constexpr std::size_t mostColumns = 48;
    constexpr std::size_t mostLabels = 1000;
    if (!node.split || node.split->spansColumns())
        return false;
    const Split &split = *node.split;
    const std::size_t labels = schema[split.column()].labels.size();
    const std::size_t slot = std::ranges::find(m_columns, split.column()) - m_columns.begin();
    const bool isByLabel =
        labels > 0 && labels <= std::min<std::size_t>(mostLabels, 16 * split.branchCount());
    if (slot == mostColumns || (!isByLabel && !split.isOneCut()))
        return false;
    step = {split.highestOfFirst(), static_cast<std::uint32_t>(m_ways.size()),
            static_cast<std::uint16_t>(isByLabel ? labels : 0), static_cast<std::uint16_t>(slot)};
    for (BranchIndex way = 0; way < (isByLabel ? labels : 2); ++way) {
        const BranchIndex branch = isByLabel ? split.branchOf(way) : way;
        if (branch == noBranch)
            return false;
        m_ways.push_back(node.children[branch]);
    }
    if (slot == m_columns.size())
        m_columns.push_back(split.column());
    return true;
}

std::vector<NodeIndex> TreeRouter::route(const Dataset &data, RowSpan rows) const
{
    constexpr std::size_t rowsAtOnce = 128;
    std::vector<NodeIndex> places(rows.size(), m_start);
    std::vector<double> cells(m_columns.size() * rowsAtOnce);
    for (std::size_t first = 0; first < rows.size() && (m_start & isEnd) == 0; first += rowsAtOnce) {
        const RowSpan some = rows.subspan(first, std::min(rowsAtOnce, rows.size() - first));
        for (std::size_t slot = 0; slot < m_columns.size(); ++slot)
            data.column(m_columns[slot]).gather(some, &cells[slot * rowsAtOnce]);
        std::array<std::uint32_t, rowsAtOnce> moving{};
        std::iota(moving.begin(), moving.end(), 0);
        for (std::size_t count = some.size(); count > 0;) {
            for (const std::uint32_t row : std::span(moving).first(std::exchange(count, 0))) {
                NodeIndex &place = places[first + row];
                const Step &step = m_steps[place];
                const double cell = cells[step.slot * rowsAtOnce + row];
                // Arithmetic and not jumps, since the kind of the next test cannot be predicted.
                const double label = std::min<double>(step.labels, std::max(0.0, cell));
                const auto isNumber = static_cast<std::uint32_t>(step.labels == 0);
                const std::uint32_t way = static_cast<std::uint32_t>(label) +
                                          (isNumber & static_cast<std::uint32_t>(cell > step.cut));
                if (isMissing(cell) || way >= step.labels + 2 * isNumber) [[unlikely]]
                    continue;
                place = m_ways[step.firstWay + way];
                moving[count] = row;
                count += (place & isEnd) == 0 ? 1 : 0;
            }
        }
    }
    for (NodeIndex &place : places)
        place &= ~isEnd;
    return places;
}

} // namespace coppice
