#pragma once

#include "core/learners/learner.h"
#include "core/model/linear_sum.h"

namespace coppice {

/// For the learners that take a missing value for the training rows' mean or commonest label.
class GapFilling {
public:
    /// Every row must have a class.
    GapFilling(const Dataset &data, RowSpan rows);

    const Dataset &filled() const { return m_filled; }
    /// The feature of a numeric column, or of some labels.
    Feature featureOf(ColumnIndex column, std::vector<LabelIndex> labels = {}) const;
    /// The same split, which sends a gap where its filling goes.
    Split routed(const Split &split) const
    {
        return split.withMissingTo(split.branchOf(m_fillings[split.column()]));
    }

private:
    std::vector<double> m_fillings;
    Dataset m_filled;
};

/// A policy whose splits are routed so.
template <class Policy>
class OnFilledGaps : public Policy {
public:
    template <class... Arguments>
    explicit OnFilledGaps(GapFilling filling, Arguments &&...arguments)
        : Policy(std::forward<Arguments>(arguments)...), m_filling(std::move(filling))
    {
    }

    Split realise(const NodeRows &node, const Candidate &candidate) const override
    {
        return m_filling.routed(Policy::realise(node, candidate));
    }

private:
    GapFilling m_filling;
};

} // namespace coppice
