#pragma once

#include "core/data/selection.h"
#include "core/split/split_policy.h"

namespace coppice {

struct C45Options {
    double leastLeafWeight = 2;
    bool twoWay = false;
    bool chargeForCut = true;
    bool keepMidpoints = false;
    bool groupsLabels = false;
};

/// The choice of split in C4.5 release 8 (Quinlan 1993, 1996): the best gain ratio among the columns whose
/// gain is at least average. Ties go to the first column and the lowest cut.
class C45Policy : public SplitPolicy {
public:
    /// `trainingRows` are all that the learner was given, since thresholds are moved onto their values.
    C45Policy(const Dataset &data, RowSpan trainingRows, const C45Options &options);

    LeafReason reasonToStop(const Node &node, std::size_t depth) const override;
    const Candidate *choose(std::span<Candidate> candidates) const override;
    Split realise(const NodeRows &node, const Candidate &candidate) const override;

private:
    struct TrainingCodes {
        std::once_flag found;
        std::vector<bool> isPresent;
    };

    bool occursInTraining(const Dataset &data, ColumnIndex column, Code code) const;

    C45Options m_options;
    std::vector<bool> m_isManyValued;
    std::vector<RowIndex> m_trainingRows; ///< Empty if they are the whole table.
    mutable std::vector<TrainingCodes> m_trainingCodes;
};

} // namespace coppice
