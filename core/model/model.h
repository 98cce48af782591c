#pragma once

#include "core/model/fitted_filter.h"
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
    Model(Schema inputSchema, std::vector<FittedFilter> filters, std::string learner, Body body);

    /// That of the training table, but without the contents of its text columns.
    const Schema &inputSchema() const { return m_inputSchema; }
    const std::vector<FittedFilter> &filters() const { return m_filters; }

    /// What the filters make of the input, and the body refers to.
    const Schema &schema() const { return m_schema; }
    const std::string &learner() const { return m_learner; }
    const Body &body() const { return m_body; }

    /// Null if the model is not a single tree.
    const Tree *tree() const { return std::get_if<Tree>(&m_body); }

    /// The leaves, empty ones too.
    std::size_t size() const;

    /// The columns of the input that predictions depend on, ascending.
    std::vector<ColumnIndex> usedColumns() const;

    /// The length of an answer: a probability for each class, or one number.
    std::size_t answerSize() const { return std::max<std::size_t>(m_schema.classCount(), 1); }

private:
    Schema m_inputSchema;
    std::vector<FittedFilter> m_filters;
    Schema m_schema;
    std::string m_learner;
    Body m_body;
};

/// Predicts the rows of one table, which has the model's input schema. The model must outlive it.
class ModelOnTable {
public:
    ModelOnTable(const Model &model, Dataset table, const Task &task = {});

    /// The table as the model's filters leave it.
    const Dataset &filtered() const { return m_filtered; }

    /// Fills in the answer, and returns the prediction: the first most probable class, the number, or missing
    /// if the row is unclassified.
    double predict(RowIndex row, std::span<double> answer) const;

private:
    const Model &m_model;
    Dataset m_filtered;
};

} // namespace coppice
