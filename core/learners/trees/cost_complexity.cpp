#include "core/learners/trees/cost_complexity.h"

#include "core/learners/trees/pruning_log.h"
#include "core/model/division.h"
#include "core/model/formula.h"
#include "core/model/wording.h"
#include "core/split/working.h"
#include "core/support/parallel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace coppice {
namespace {

/// Splits that go at one price: the errors that they save, and the leaves that they add.
struct SplitGroup {
    double saved = 0;
    double leaves = 0;

    double price() const { return std::max(saved, 0.0) / leaves; }
};

struct PricedTree {
    Tree tree{{Node()}};
    std::vector<double> errors;
    std::vector<double> prices;
};

/// A sum over a tree's leaves, at any price of a leaf.
class SumByPrice {
public:
    SumByPrice(const PricedTree &priced, std::span<const double> ofNode)
        : m_steps{{HUGE_VAL, ofNode[Tree::root]}}
    {
        for (NodeIndex node = 0; node < priced.tree.size(); ++node) {
            if (priced.tree[node].isLeaf())
                continue;
            m_steps.emplace_back(priced.prices[node], -ofNode[node]);
            for (const NodeIndex child : priced.tree[node].children)
                m_steps.back().second += ofNode[child];
        }
        std::ranges::stable_sort(m_steps, std::greater(), &Step::first);
        for (std::size_t step = 1; step < m_steps.size(); ++step)
            m_steps[step].second += m_steps[step - 1].second;
    }

    double at(double price) const
    {
        return std::prev(std::ranges::partition_point(
                             m_steps, [price](const Step &step) { return step.first > price; }))
            ->second;
    }

private:
    using Step = std::pair<double, double>;
    std::vector<Step> m_steps;
};

/// One price from each stretch in which the tree stays the same, ascending.
std::vector<double> pricesToTry(const PricedTree &priced)
{
    std::vector<double> bounds = priced.prices;
    bounds.push_back(0);
    std::ranges::sort(bounds);
    bounds.erase(std::ranges::unique(
                     bounds, [](double lower, double higher) { return higher - lower < weightTolerance; })
                     .begin(),
                 bounds.end());
    bounds.push_back(std::max(priced.tree[Tree::root].weight, 2 * bounds.back()));
    std::vector<double> prices;
    for (std::size_t step = 1; step < bounds.size(); ++step)
        prices.push_back(std::max(std::sqrt(bounds[step - 1] * bounds[step]), weightTolerance / 2));
    return prices;
}

Remarked tableOfPrices(const PricedTree &whole, std::span<const double> prices,
                       std::span<const double> errors, std::size_t chosen, const CostPruning &pruning)
{
    constexpr std::size_t reach = 8;
    const SumByPrice leaves(whole, std::vector<double>(whole.tree.size(), 1));
    Remarked remark{.why = fmt::format("As the price of a leaf rises, the tree loses its weakest splits. "
                                       "Trees grown on {} folds are pruned at the same prices and tested on "
                                       "the rows that they did not see. The price of {} is taken, since {}.",
                                       pruning.folds.size(), figureText(prices[chosen]),
                                       pruning.takesSimplest
                                           ? "its tree is the smallest within one standard error of the best"
                                           : "it gives the fewest errors"),
                    .table = {{"price", "leaves", "test errors", ""}},
                    .title = "The pruning sequence"};
    for (std::size_t step = chosen - std::min(chosen, reach); step < std::min(prices.size(), chosen + reach);
         ++step)
        remark.table.push_back({figureText(prices[step]), weightText(leaves.at(prices[step])),
                                weightText(errors[step]), step == chosen ? "✓" : ""});
    return remark;
}

} // namespace

std::vector<double> errorsByCounts(const Tree &tree)
{
    std::vector<double> errors(tree.size());
    std::ranges::transform(tree.nodes(), errors.begin(), &Node::errors);
    return errors;
}

std::vector<double> errorsByNode(const Tree &tree, const Dataset &data, Selection rows, const Task &task)
{
    std::vector<double> errors(tree.size());
    std::vector<double> answer(data.schema().classCount());
    sendDown(data, std::move(rows), tree, Tree::root, Division::Shares::OfSplit, task,
             [&](NodeIndex node, RowSpan arrived, const std::vector<double> &) {
                 const Shared<LeafModel> &formula = tree.answererOf(node).formula;
                 double predicted = tree.answerAt(node);
                 for (const WeightedRow &row : arrived) {
                     if (formula) {
                         std::ranges::fill(answer, 0);
                         addAnswer(*formula, data, row.row, 1, answer);
                         predicted = likeliestClass(answer);
                     }
                     errors[node] += data.classColumn()[row.row] == predicted ? 0 : row.weight;
                 }
             });
    return errors;
}

std::vector<double> pruningPrices(const Tree &tree, std::span<const double> errors)
{
    // A split lasts as long as it pays together with all the groups below it that would outlast it alone.
    std::vector<double> prices(tree.size());
    std::vector<std::vector<SplitGroup>> heaps(tree.size());
    const auto isCheaper = [](const SplitGroup &one, const SplitGroup &other) {
        return one.price() < other.price();
    };
    for (NodeIndex node = tree.size(); node-- > 0;) {
        if (tree[node].isLeaf())
            continue;
        std::vector<SplitGroup> &heap = heaps[node];
        SplitGroup own{errors[node], std::max(static_cast<double>(tree[node].children.size()) - 1, 1.0)};
        for (const NodeIndex child : tree[node].children) {
            own.saved -= errors[child];
            if (heaps[child].size() > heap.size())
                heap.swap(heaps[child]);
            for (const SplitGroup &group : std::exchange(heaps[child], {})) {
                heap.push_back(group);
                std::ranges::push_heap(heap, isCheaper);
            }
        }
        while (!heap.empty() && heap.front().price() > own.price()) {
            own = {own.saved + heap.front().saved, own.leaves + heap.front().leaves};
            std::ranges::pop_heap(heap, isCheaper);
            heap.pop_back();
        }
        prices[node] = own.price();
        heap.push_back(own);
        std::ranges::push_heap(heap, isCheaper);
    }
    for (NodeIndex node = 1; node < tree.size(); ++node)
        prices[node] = std::min(prices[node], prices[tree[node].parent]);
    return prices;
}

Tree growAndPruneByCost(const Dataset &data, RowSpan rows, const TreeGrower &grow, const CostPruning &pruning,
                        const Task &task, const StepObserver &observer)
{
    std::vector<Step> steps;
    const StepObserver keep = [&](Step step) { steps.push_back(std::move(step)); };
    std::vector<PricedTree> trees(pruning.folds.size() + 1);
    std::vector<std::vector<double>> testErrors(pruning.folds.size());
    forEachInParallel(trees.size(), task, [&](std::size_t i) {
        const RowSpan own = i == 0 ? rows : pruning.folds[i - 1].training;
        PricedTree &priced = trees[i];
        std::tie(priced.tree, priced.errors) =
            grow(own, task.silent(), i == 0 && observer ? keep : StepObserver());
        priced.prices = pruningPrices(priced.tree, priced.errors);
        if (i > 0)
            testErrors[i - 1] = errorsByNode(priced.tree, data, pruning.folds[i - 1].test, task);
    });
    PricedTree &whole = trees.front();
    const std::vector<double> prices = pricesToTry(whole);
    std::vector<double> errors(prices.size());
    for (std::size_t fold = 0; fold < pruning.folds.size(); ++fold) {
        const SumByPrice sum(trees[fold + 1], testErrors[fold]);
        const double share = totalWeight(pruning.folds[fold].training) / totalWeight(rows);
        for (std::size_t step = 0; step < prices.size(); ++step)
            errors[step] += sum.at(prices[step] * share);
    }

    const double fewest = std::ranges::min(errors);
    const double slack =
        pruning.takesSimplest ? std::sqrt(std::max(fewest * (1 - fewest / totalWeight(rows)), 0.0)) : 0;
    std::size_t chosen = 0;
    for (std::size_t step = 0; step < prices.size() && !pruning.folds.empty(); ++step)
        if (errors[step] <= fewest + slack + weightTolerance)
            chosen = step;
    if (observer) {
        if (!pruning.folds.empty())
            steps.insert(steps.end() - 1, tableOfPrices(whole, prices, errors, chosen, pruning));
        std::ranges::for_each(steps, observer);
    }
    const double price = prices[chosen];
    const PruningLog log = weighByCost(whole.tree, whole.errors, [price](const Node &node) {
        return price * (static_cast<double>(node.children.size()) - 1);
    });
    return carryOut(std::move(whole.tree), log, {Phase::PruningByCost, {}, price}, observer);
}

} // namespace coppice
