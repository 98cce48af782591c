#pragma once

#include "core/model/tree.h"

#include <span>
#include <string>
#include <variant>

namespace coppice {

/// What a learner returns. It predicts, prints and saves without the learner or the training rows.
class Model {
public:
    /// Views, files and exports visit this, so each kind of model is handled once.
    using Body = std::variant<Tree>;

    /// `learner` is the line that would learn it again, such as "J48 -C 0.25 -M 2".
    Model(Schema schema, std::string learner, Body body);

    /// That of the training data, but without the contents of text columns.
    const Schema &schema() const { return m_schema; }
    const std::string &learner() const { return m_learner; }
    const Body &body() const { return m_body; }

    /// Null if the model is not a single tree.
    const Tree *tree() const { return std::get_if<Tree>(&m_body); }

    /// The leaves, empty ones too.
    std::size_t size() const;

    /// The columns that predictions depend on, ascending.
    std::vector<ColumnIndex> usedColumns() const;

    /// The length of an answer: a probability for each class, or one number.
    std::size_t answerSize() const { return std::max<std::size_t>(m_schema.classCount(), 1); }

    /// Fills in the answer for a row of a table that has this model's schema, and returns the prediction:
    /// the first most probable class, the number, or missing if the row is unclassified.
    double predict(const Dataset &data, RowIndex row, std::span<double> answer) const;

private:
    Schema m_schema;
    std::string m_learner;
    Body m_body;
};

} // namespace coppice
