#include "core/edits/tree_edits.h"

#include "core/model/grafting.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

namespace coppice {
namespace {

constexpr std::string_view goneMark = " (gone)";

std::optional<ColumnIndex> counterpartOf(const Attribute &attribute, const Schema &schema)
{
    const std::string name = attribute.name.ends_with(goneMark)
                                 ? attribute.name.substr(0, attribute.name.size() - goneMark.size())
                                 : attribute.name;
    const std::vector<ColumnIndex> predictors = schema.predictors();
    for (const std::optional<ColumnIndex> found :
         {schema.find(name), schema.find(name + std::string(goneMark)), schema.find(attribute.id)})
        if (found && schema[*found].type == attribute.type && std::ranges::binary_search(predictors, *found))
            return found;
    return std::nullopt;
}

std::optional<LabelIndex> counterpartOf(const Label &label, const Attribute &attribute)
{
    std::optional<LabelIndex> byId;
    for (LabelIndex index = 0; index < attribute.labels.size(); ++index) {
        if (attribute.labels[index].text == label.text)
            return index;
        if (attribute.labels[index].id == label.id)
            byId = index;
    }
    return byId;
}

std::vector<Condition> carriedBranches(const Split &split, const Schema &from, const Schema &to)
{
    const auto columnFor = [&](ColumnIndex column) {
        if (const auto found = counterpartOf(from[column], to))
            return *found;
        throw Error("The tree tests " + inQuotes(from[column].name) +
                    ", which the table and its filters no longer give.");
    };
    std::vector<Condition> branches = split.branches();
    for (Condition &branch : branches) {
        const Attribute &old = from[std::exchange(branch.column, columnFor(branch.column))];
        if (auto *region = std::get_if<InRegion>(&branch.test))
            region->yColumn = columnFor(region->yColumn);
        if (auto *plane = std::get_if<BelowPlane>(&branch.test)) {
            for (LinearSum::Addend &addend : plane->sum.addends)
                addend.feature.column = columnFor(addend.feature.column);
            std::ranges::sort(plane->sum.addends, {}, &LinearSum::Addend::feature);
        }
        if (auto *set = std::get_if<AmongLabels>(&branch.test)) {
            std::set<LabelIndex> labels;
            for (const LabelIndex label : set->labels)
                if (const auto found = counterpartOf(old.labels[label], to[branch.column]))
                    labels.insert(*found);
            set->labels.assign(labels.begin(), labels.end());
        }
    }
    AmongLabels unplaced;
    for (LabelIndex label = 0; label < to[branches.front().column].labels.size(); ++label)
        if (std::ranges::none_of(
                branches, [label](const Condition &branch) { return branch.holdsFor(label) == Truth::True; }))
            unplaced.labels.push_back(label);
    if (!unplaced.labels.empty())
        branches.push_back({branches.front().column, std::move(unplaced)});
    return branches;
}

} // namespace

Tree withSplit(const Tree &tree, NodeIndex node, Split split, Origin origin, bool keepsBelow)
{
    std::uint32_t nextId = nodeIdsUsed(tree);
    std::vector<Node> nodes = tree.nodes();
    std::vector<NodeIndex> old = keepsBelow ? tree[node].children : std::vector<NodeIndex>();
    std::vector<NodeIndex> children(split.branchCount(), noNode);
    for (BranchIndex branch = 0; branch < old.size(); ++branch) {
        const auto same = std::ranges::find(split.branches(), tree[node].test().branches()[branch]);
        if (same != split.branches().end() && children[same - split.branches().begin()] == noNode)
            children[same - split.branches().begin()] = std::exchange(old[branch], noNode);
    }
    std::erase(old, noNode);
    auto spare = old.begin();
    for (NodeIndex &child : children) {
        if (child == noNode && spare != old.end())
            child = *spare++;
        if (child == noNode) {
            child = static_cast<NodeIndex>(nodes.size());
            nodes.push_back({.id = static_cast<NodeId>(nextId++)});
        }
    }
    Node &changed = nodes[node];
    changed.split = std::move(split);
    changed.children = std::move(children);
    changed.leafReason = LeafReason::None;
    changed.origin = origin;
    changed.conclusion.reset();
    return Tree(std::move(nodes), tree.estimate());
}

Tree withLeafAt(Tree tree, NodeIndex node)
{
    return std::move(tree).edited([node](std::span<Node> nodes) { nodes[node].makeLeaf(LeafReason::None); });
}

Tree withSubtreeAt(const Tree &tree, NodeIndex node, Tree subtree)
{
    const std::array scions{std::pair(node, std::move(subtree))};
    return grafted(tree, scions);
}

Tree withBranchRaised(const Tree &tree, NodeIndex node)
{
    return node == Tree::root ? tree : withSubtreeAt(tree, tree[node].parent, subtreeOf(tree, node));
}

BranchIndex missingRouteOf(const Split &split)
{
    const BranchIndex branch = split.missingBranch();
    return branch != noBranch && std::holds_alternative<IsMissing>(split.branches()[branch].test)
               ? toOwnBranch
               : branch;
}

Split withMissingRoute(const Split &split, BranchIndex route)
{
    std::vector<Condition> branches = split.branches();
    std::erase_if(branches,
                  [](const Condition &branch) { return std::holds_alternative<IsMissing>(branch.test); });
    Split plain(std::move(branches));
    if (route == toOwnBranch && !plain.spansColumns())
        return plain.withMissingBranch();
    return route < plain.branchCount() ? plain.withMissingTo(route) : std::move(plain);
}

Tree carriedOver(const Tree &tree, const Schema &from, const Schema &to)
{
    if (from.hasNominalClass() != to.hasNominalClass() ||
        (from.classAttribute().id != to.classAttribute().id &&
         from.classAttribute().name != to.classAttribute().name))
        throw Error("The tree predicts " + inQuotes(from.classAttribute().name) +
                    ". Make that the class again first.");
    std::uint32_t nextId = nodeIdsUsed(tree);
    std::vector<Node> nodes = tree.nodes();
    for (NodeIndex index = 0; index < tree.size(); ++index) {
        nodes[index].formula = {};
        if (const std::optional<LabelIndex> stated = tree[index].conclusion)
            nodes[index].conclusion =
                counterpartOf(from.classAttribute().labels[*stated], to.classAttribute());
        if (tree[index].isLeaf())
            continue;
        const Split &old = tree[index].test();
        const Split split(carriedBranches(old, from, to));
        nodes[index].split =
            old.missingBranch() == noBranch ? split : split.withMissingTo(old.missingBranch());
        if (split.branchCount() > old.branchCount()) {
            nodes[index].children.push_back(static_cast<NodeIndex>(nodes.size()));
            nodes.push_back({.id = static_cast<NodeId>(nextId++)});
        }
    }
    return Tree(std::move(nodes), tree.estimate());
}

std::pair<Dataset, std::vector<std::string>> withColumnsOf(const Model &model, const Dataset &table)
{
    Dataset::Parts parts = table.parts();
    std::vector<std::string> gone;
    for (const ColumnIndex column : model.usedColumns()) {
        Attribute attribute = model.inputSchema()[column];
        if (counterpartOf(attribute, table.schema()))
            continue;
        if (!attribute.name.ends_with(goneMark))
            attribute.name += goneMark;
        gone.push_back(attribute.name);
        parts.columnIdsUsed = std::max(parts.columnIdsUsed, parts.schema.columnIdsUsed());
        attribute.id = static_cast<ColumnId>(parts.columnIdsUsed++);
        parts.columns.push_back(Column::allMissing(table.rowCount(), attribute.hasLabels()));
        parts.schema.attributes.push_back(std::move(attribute));
    }
    return {gone.empty() ? table : Dataset(std::move(parts)), gone};
}

} // namespace coppice
