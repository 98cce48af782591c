#include "core/model/division.h"

#include "core/support/buffer.h"

#include <algorithm>

namespace coppice {
namespace {

/// A branch with less of the known weight than this gets no part of a divided row.
constexpr double leastShare = 1e-6;

struct GroupSize {
    std::size_t rows = 0;
    double weight = 0;
};

/// The rows by their group, which is their branch or, one past those, "no branch". Each keeps its order.
class Groups {
public:
    void assign(const Dataset &data, const Split &split, RowSpan rows)
    {
        const RankedColumn &ranks = data.column(split.column()).ranks();
        m_sizes.assign(split.branchCount() + 1, {});
        m_starts.resize(m_sizes.size());
        ranks.withCodes([&](const auto *codes) {
            if (split.isOneCut() && split.branchCount() == 2 && split.missingBranch() == noBranch)
                sortByCut(ranks, split, rows, codes);
            else
                sortByCounting(data, split, rows, codes);
        });
    }

    std::span<const GroupSize> sizes() const { return m_sizes; }
    RowSpan operator[](BranchIndex group) const { return {m_starts[group], m_sizes[group].rows}; }

private:
    /// One pass, which writes each row to all three groups and advances the right one: no jump to mispredict.
    template <class Narrow>
    void sortByCut(const RankedColumn &ranks, const Split &split, RowSpan rows, const Narrow *codes)
    {
        const std::vector<double> &values = ranks.values();
        const auto isBelow = [&](double value) { return split.branchOf(value) == 0; };
        const auto firstAbove = static_cast<Code>(
            std::partition_point(values.begin() + 1, values.end(), isBelow) - values.begin());
        const std::size_t room = rows.size() + 1;
        WeightedRow *const start = m_rows.room(2 * room + (ranks.hasMissing() ? room : 1));
        m_starts = {start, start + room, start + 2 * room};
        WeightedRow *below = m_starts[0];
        WeightedRow *above = m_starts[1];
        WeightedRow *missing = m_starts[2];
        for (const WeightedRow &row : rows) {
            const Code code = codes[row.row];
            const auto isAbove = static_cast<std::size_t>(code >= firstAbove);
            const auto isUnknown = static_cast<std::size_t>(code == missingCode);
            *below = row;
            *above = row;
            *missing = row;
            below += 1 - isAbove - isUnknown;
            above += isAbove;
            missing += isUnknown;
        }
        for (BranchIndex group = 0; const WeightedRow *end : {below, above, missing}) {
            const RowSpan members(m_starts[group], end);
            m_sizes[group++] = {members.size(), totalWeight(members)};
        }
    }

    template <class Narrow>
    void sortByCounting(const Dataset &data, const Split &split, RowSpan rows, const Narrow *codes)
    {
        const RankedColumn &ranks = data.column(split.column()).ranks();
        BranchIndex *const groupOfRow = m_groupOfRow.room(rows.size());
        if (split.spansColumns()) {
            std::ranges::transform(rows, groupOfRow,
                                   [&](const WeightedRow &row) { return split.branchOf(data, row.row); });
        } else if (ranks.codeCount() < 2 * rows.size()) {
            const std::span branchOfCode(m_branchOfCode.room(ranks.codeCount()), ranks.codeCount());
            split.findBranches(ranks.values(), branchOfCode);
            std::ranges::transform(rows, groupOfRow,
                                   [=](const WeightedRow &row) { return branchOfCode[codes[row.row]]; });
        } else {
            std::ranges::transform(rows, groupOfRow, [&](const WeightedRow &row) {
                return split.branchOf(ranks.values()[codes[row.row]]);
            });
        }
        const BranchIndex unrouted = split.branchCount();
        GroupSize *const sizes = m_sizes.data();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            groupOfRow[i] = std::min(groupOfRow[i], unrouted);
            ++sizes[groupOfRow[i]].rows;
            sizes[groupOfRow[i]].weight += rows[i].weight;
        }
        WeightedRow **const places = m_starts.data();
        WeightedRow *end = m_rows.room(rows.size());
        for (BranchIndex group = 0; group <= unrouted; ++group)
            places[group] = end += sizes[group].rows;
        for (std::size_t i = rows.size(); i-- > 0;)
            *--places[groupOfRow[i]] = rows[i];
    }

    std::vector<GroupSize> m_sizes;
    std::vector<WeightedRow *> m_starts;
    Buffer<WeightedRow> m_rows;
    Buffer<BranchIndex> m_groupOfRow;
    Buffer<BranchIndex> m_branchOfCode;
};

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
    thread_local Groups groupsOfThisThread;
    Groups &groups = groupsOfThisThread;
    groups.assign(data, split, rows);
    const BranchIndex branches = split.branchCount();
    m_shares = shares == Shares::OfSplit ? split.shares() : sharesOf(groups.sizes().first(branches));

    // The largest branch lies last, next to the unrouted rows, so that it can take its part of them in place.
    const auto largest = static_cast<BranchIndex>(std::ranges::max_element(m_shares) - m_shares.begin());
    const auto place = [&](BranchIndex group) {
        const std::span<WeightedRow> placed = rows.first(groups[group].size());
        std::ranges::copy(groups[group], placed.begin());
        rows = rows.subspan(placed.size());
        return placed;
    };
    for (BranchIndex branch = 0; branch < branches; ++branch)
        if (branch != largest)
            m_branches[branch] = place(branch);
    m_branches[largest] = place(largest);
    if (!rows.empty())
        divideUnrouted(largest, place(branches));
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

void sendDown(const Dataset &data, Selection rows, const Tree &tree, NodeIndex from, Division::Shares shares,
              const Task &task,
              const std::function<void(NodeIndex, RowSpan, const std::vector<double> &shares)> &visit)
{
    std::vector<Division> path;
    for (NodeIndex node = from; node < tree.subtreeEnd(from); ++node) {
        task.checkpoint();
        path.resize(tree.depthOf(node) - tree.depthOf(from));
        const std::span<WeightedRow> arrived = node == from ? rows : path.back().branch(tree.branchTo(node));
        if (tree[node].isLeaf()) {
            visit(node, arrived, {});
            continue;
        }
        // Dividing lightens the rows that go several ways, so the visit gets them from before.
        const bool mayDivide = tree[node].test().branches().front().mayBeUnknown(data);
        const Selection whole = mayDivide ? Selection(arrived.begin(), arrived.end()) : Selection();
        path.emplace_back(data, tree[node].test(), arrived, shares);
        visit(node, mayDivide ? RowSpan(whole) : arrived, path.back().shares());
    }
}

Tree recounted(Tree tree, const Dataset &data, Selection rows, const Task &task, NodeIndex from)
{
    sortByRow(rows);
    // The edit comes before the nodes are moved out, and leaves their shape alone.
    const Tree &shape = tree;
    return std::move(tree).edited([&](std::span<Node> nodes) {
        sendDown(data, std::move(rows), shape, from, Division::Shares::OfRows, task,
                 [&](NodeIndex index, RowSpan arrived, const std::vector<double> &shares) {
                     Node &node = nodes[index];
                     node.fit(data, arrived);
                     if (index == Tree::root && arrived.empty())
                         node.predictor = fitPredictor(data, arrived);
                     if (node.split)
                         node.split->setShares(shares);
                 });
    });
}

Tree backfitted(Tree tree, const Dataset &data, Selection rows, const Task &task)
{
    const Tree &shape = tree;
    return std::move(tree).edited([&](std::span<Node> nodes) {
        sendDown(data, std::move(rows), shape, Tree::root, Division::Shares::OfSplit, task,
                 [&](NodeIndex index, RowSpan arrived, const std::vector<double> &) {
                     Node &node = nodes[index];
                     if (arrived.empty())
                         return;
                     const double added = totalWeight(arrived);
                     const Predictor fitted = fitPredictor(data, arrived);
                     node.predictor = node.weight > 0
                                          ? pooled(node.predictor, fitted, added / (node.weight + added))
                                          : fitted;
                     node.weight += added;
                     if (node.leafReason == LeafReason::NoRows ||
                         (node.leafReason == LeafReason::Pure && node.errors() > 0))
                         node.leafReason = LeafReason::Backfitted;
                 });
        for (Node &node : nodes) {
            std::vector<GroupSize> sizes(node.children.size());
            std::ranges::transform(node.children, sizes.begin(),
                                   [&](NodeIndex child) { return GroupSize{0, nodes[child].weight}; });
            if (node.split)
                node.split->setShares(sharesOf(sizes));
        }
    });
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
