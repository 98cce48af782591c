#include "core/model/division.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// A branch with less of the known weight than this gets no part of a divided row.
constexpr double leastShare = 1e-6;

struct GroupSize {
    std::size_t rows = 0;
    double weight = 0;
};

/// Notes each row's group, which is its branch or, one past those, "no branch", and sizes the groups.
void findGroups(const Dataset &data, const Split &split, RowSpan rows, std::span<BranchIndex> groups,
                std::span<GroupSize> sizes)
{
    const RankedColumn &ranks = data.column(split.column()).ranks();
    const double *values = ranks.values().data();
    const BranchIndex unrouted = split.branchCount();
    ranks.withCodes([&](const auto *codes) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const BranchIndex group = std::min(split.branchOf(values[codes[rows[i].row]]), unrouted);
            groups[i] = group;
            ++sizes[group].rows;
            sizes[group].weight += rows[i].weight;
        }
    });
}

std::vector<double> sharesOf(std::span<const GroupSize> branches)
{
    double known = 0;
    for (const GroupSize &branch : branches)
        known += branch.weight;
    std::vector<double> shares(branches.size(), 1 / static_cast<double>(branches.size()));
    if (known > 0)
        std::ranges::transform(branches, shares.begin(),
                               [known](const GroupSize &b) { return b.weight / known; });
    return shares;
}

} // namespace

Division::Division(const Dataset &data, const Split &split, std::span<WeightedRow> rows, Shares shares)
    : m_branches(split.branchCount())
{
    thread_local std::vector<BranchIndex> groupOfRow;
    thread_local Selection original;
    thread_local std::vector<GroupSize> sizes;
    thread_local std::vector<WeightedRow *> nextPlace;
    const BranchIndex branches = split.branchCount();
    if (groupOfRow.size() < rows.size())
        groupOfRow.resize(rows.size());
    sizes.assign(branches + 1, {});
    findGroups(data, split, rows, groupOfRow, sizes);
    m_shares = shares == Shares::OfSplit ? split.shares() : sharesOf(std::span(sizes).first(branches));

    // The largest branch lies last, next to the unrouted rows, so that it can take its part of them in place.
    const auto largest = static_cast<BranchIndex>(std::ranges::max_element(m_shares) - m_shares.begin());
    nextPlace.resize(branches + 1);
    std::span<WeightedRow> rest = rows;
    const auto place = [&](BranchIndex branch) {
        m_branches[branch] = rest.first(sizes[branch].rows);
        nextPlace[branch] = rest.data();
        rest = rest.subspan(sizes[branch].rows);
    };
    for (BranchIndex branch = 0; branch < branches; ++branch)
        if (branch != largest)
            place(branch);
    place(largest);
    nextPlace[branches] = rest.data();

    original.assign(rows.begin(), rows.end());
    const BranchIndex *group = groupOfRow.data();
    WeightedRow **next = nextPlace.data();
    for (const WeightedRow &row : original)
        *next[*group++]++ = row;
    if (!rest.empty())
        divideUnrouted(largest, rest);
}

void Division::divideUnrouted(BranchIndex largest, std::span<WeightedRow> unrouted)
{
    m_unrouted.assign(unrouted.begin(), unrouted.end());
    for (BranchIndex branch = 0; branch < m_branches.size(); ++branch) {
        const double share = m_shares[branch];
        if (branch == largest || share <= leastShare)
            continue;
        Selection &copy = m_copies.emplace_back();
        copy.reserve(m_branches[branch].size() + unrouted.size());
        copy.assign(m_branches[branch].begin(), m_branches[branch].end());
        for (const WeightedRow &row : unrouted)
            copy.push_back({row.row, row.weight * share});
        m_branches[branch] = copy;
    }
    for (WeightedRow &row : unrouted)
        row.weight *= m_shares[largest];
    m_lent = {m_branches[largest].data(), m_branches[largest].size() + unrouted.size()};
    m_branches[largest] = m_lent;
}

void Division::restore(const Dataset &data, const Split &split)
{
    if (m_unrouted.empty())
        return;
    const RankedColumn &ranks = data.column(split.column()).ranks();
    ranks.withCodes([&](const auto *codes) {
        const auto freed = std::ranges::remove_if(m_lent, [&](const WeightedRow &row) {
            return split.branchOf(ranks.values()[codes[row.row]]) == noBranch;
        });
        std::ranges::copy(m_unrouted, freed.begin());
    });
    m_unrouted.clear();
}

Selection rowsAtNode(const Dataset &data, Selection rows, const Tree &tree, NodeIndex node, const Task &task)
{
    for (const NodeIndex step : tree.pathTo(node)) {
        task.checkpoint();
        if (step == Tree::root)
            continue;
        const Division division(data, tree[tree[step].parent].test(), rows, Division::Shares::OfSplit);
        const RowSpan arrived = division.branch(tree.branchTo(step));
        rows = Selection(arrived.begin(), arrived.end());
    }
    sortByRow(rows);
    return rows;
}

} // namespace coppice
