#include "core/handwork/handwork.h"

#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace coppice {
namespace {

constexpr std::size_t fifths = 5;
constexpr std::size_t checkFifth = 1;
constexpr std::size_t sealedFifth = 3;

std::uint64_t scrambled(RowId id)
{
    const std::uint64_t mixed = (static_cast<std::uint64_t>(id) + 1) * 0x9E3779B97F4A7C15;
    return ((mixed ^ (mixed >> 29)) * 0xBF58476D1CE4E5B9) >> 16;
}

/// A tree's own counts say how it does on its training rows, unless it divides some of them.
std::optional<double> scoreFromCounts(const Model &model, const Dataset &data)
{
    const Tree *tree = model.tree();
    const auto divides = [&](const Node &node) {
        return node.split && node.split->branches().front().mayBeUnknown(data);
    };
    if (tree == nullptr || !model.filters().empty() || std::ranges::any_of(tree->nodes(), divides))
        return std::nullopt;
    long double loss = 0;
    for (const Node &node : tree->nodes()) {
        const auto *constant = std::get_if<Constant>(&node.predictor);
        if (node.isLeaf())
            loss += constant
                        ? static_cast<long double>(constant->deviation) * constant->deviation * node.weight
                        : node.errors();
    }
    loss /= (*tree)[Tree::root].weight;
    return static_cast<double>(model.schema().hasNominalClass() ? 1 - loss : std::sqrt(loss));
}

} // namespace

RowShares SetAside::sharesOf(const Dataset &data) const
{
    const auto fifthOf = [&](RowId id) -> std::size_t {
        if (static_cast<std::uint32_t>(id) >= std::min(rowIdsUsed, data.parts().rowIdsUsed))
            return scrambled(id) % fifths;
        if (std::ranges::binary_search(sealed, id))
            return sealedFifth;
        return std::ranges::binary_search(check, id) ? checkFifth : 0;
    };
    RowShares shares;
    for (const WeightedRow &row : labelledRows(data, allRows(data))) {
        const std::size_t fifth = fifthOf(data.rowId(row.row));
        if (check.empty() || (fifth != checkFifth && fifth != sealedFifth))
            shares.training.push_back(row);
        else
            (fifth == checkFifth ? shares.check : shares.sealed).push_back(row);
    }
    return shares;
}

SetAside setAside(const Dataset &data)
{
    constexpr std::size_t fewestRows = 60;
    std::vector<std::tuple<double, std::uint64_t, RowId>> order;
    for (const WeightedRow &row : labelledRows(data, allRows(data)))
        order.emplace_back(data.classColumn()[row.row], scrambled(data.rowId(row.row)), data.rowId(row.row));
    if (order.size() < fewestRows)
        return {};
    std::ranges::sort(order);
    SetAside aside{.rowIdsUsed = data.parts().rowIdsUsed};
    for (const auto &[ids, fifth] : {std::pair(&aside.check, checkFifth), {&aside.sealed, sealedFifth}}) {
        for (std::size_t place = fifth; place < order.size(); place += fifths)
            ids->push_back(std::get<RowId>(order[place]));
        std::ranges::sort(*ids);
    }
    return aside;
}

std::string describe(const Handwork &work)
{
    if (work.aside->check.empty())
        return work.sawAllRows ? "A training score: the tree was taken over from a learner that saw every row"
                               : "A training score: the table is too small to set rows aside";
    const std::uint32_t opened = *work.timesOpened;
    const std::string seal = opened == 0 ? "not been opened" : "been opened " + counted(opened, "time");
    if (work.showsSealed)
        return "On the sealed rows, which have " + seal;
    return "On held-out rows, whose score was in view while the tree was built. The sealed rows have " + seal;
}

double headlineOf(const Scores &scores)
{
    return scores.classCount() > 0 ? scores.accuracy() : scores.rootMeanSquaredError();
}

std::pair<HandScore, Evaluation> scoreByHand(const Model &model, const Dataset &data, const RowShares &shares,
                                             const Task &task)
{
    Evaluation tested = testOnRows(model, data, shares.check.empty() ? shares.training : shares.check, task);
    HandScore score{headlineOf(tested.scores)};
    if (!shares.check.empty()) {
        const std::optional<double> counted = scoreFromCounts(model, data);
        score = {counted ? *counted : headlineOf(testOnRows(model, data, shares.training, task).scores),
                 score.training};
    }
    return {score, std::move(tested)};
}

LearnerSpec rivalFor(const Schema &schema)
{
    return LearnerSpec::parse(schema.hasNominalClass() ? "J48" : "Hunt -M 5 -K grouped");
}

void scoreRival(Handwork &work, const std::vector<FilterSpec> &filters, const Dataset &data,
                const RowShares &shares, const Task &task)
{
    LearnerSpec rival = rivalFor(data.schema());
    rival.setFilters(filters);
    work.rivalName = rival.learner().name();
    work.rivalScore =
        headlineOf(testOnRows(rival.train(data, shares.training, task), data,
                              shares.check.empty() ? shares.training : shares.check, task.silent())
                       .scores);
}

} // namespace coppice
