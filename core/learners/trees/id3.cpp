// ID3 (Quinlan 1986). Ties go to the first column, and rows that reach an empty branch are unclassified.

#include "core/learners/registry.h"
#include "core/learners/trees/growth.h"

namespace coppice {
namespace {

GrowthPlan planId3(const Training &training)
{
    return {labelledRows(training.data, training.rows),
            std::make_unique<SplitPolicy>(
                SearchRules{.measure = Measure::InformationGain, .absentLabelsToJoin = 100})};
}

Body learnId3(const Training &training)
{
    return growTree(training.data, planId3(training), training.task, training.observer)
        .edited([](std::span<Node> nodes) {
            for (Node &node : nodes)
                if (node.leafReason == LeafReason::NoRows)
                    node.predictor = NoAnswer();
        });
}

} // namespace

const Learner &id3()
{
    static const Learner learner{
        .declaration = {.name = "Id3",
                        .summary = "The textbook tree: splits by information gain and never prunes."},
        .abilities = {.numericAttributes = false, .missingValues = false},
        .learn = learnId3,
        .planGrowth = planId3,
        .waysToGrow = {
            {LeafReason::NoUsefulSplit, "Hunt, with no \"Least score\" (-g -1), would split all the same."}}};
    return learner;
}

} // namespace coppice
