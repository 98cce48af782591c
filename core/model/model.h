#pragma once

#include "core/model/associations.h"
#include "core/model/body.h"
#include "core/model/fitted_filter.h"
#include "core/model/rule_set.h"
#include "core/model/tree.h"

#include <algorithm>
#include <span>
#include <string>
#include <variant>

namespace coppice {

/// What a learner returns. It predicts, prints and saves without the learner or the training rows.
class Model {
public:
    /// `learner` is the line that would learn it again, such as "J48 -C 0.25 -M 2".
    Model(Schema inputSchema, std::vector<FittedFilter> filters, std::string learner, Body body,
          Origin origin = Origin::Learner);

    /// The same model with a body that the user has changed.
    Model edited(Body body) const
    {
        return {m_inputSchema, m_filters, m_learner, std::move(body), Origin::User};
    }

    /// If so, the learner is only where the user began, and would not learn this again.
    bool isEdited() const { return m_origin == Origin::User; }

    /// That of the training table, but without the contents of its text columns.
    const Schema &inputSchema() const { return m_inputSchema; }
    const std::vector<FittedFilter> &filters() const { return m_filters; }

    /// What the filters make of the input, and the body refers to.
    const Schema &schema() const { return m_schema; }
    const std::string &learner() const { return m_learner; }
    const Body &body() const { return m_body; }

    /// Null if the model is not a single tree.
    const Tree *tree() const { return std::get_if<Tree>(&m_body); }

    const RuleSet *rules() const { return std::get_if<RuleSet>(&m_body); }
    const Associations *associations() const { return std::get_if<Associations>(&m_body); }

    const Ensemble *ensemble() const { return std::get_if<Ensemble>(&m_body); }
    /// Null if it is of another kind.
    template <class Kind>
    const Kind *as() const
    {
        return std::get_if<Kind>(&m_body);
    }
    bool predicts() const { return associations() == nullptr; }

    /// Throws an Error for association rules, which describe a table and predict nothing.
    void requirePredictions() const;

    std::size_t size() const { return sizeOf(m_body); }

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
    Origin m_origin;
};

/// Predicts the rows of one table, which has the model's input schema. The model must outlive it.
class ModelOnTable {
public:
    ModelOnTable(const Model &model, Dataset table, const Task &task = {});

    /// The table as the model's filters leave it.
    const Dataset &filtered() const { return m_filtered; }

    Answers answers(RowSpan rows, const Task &task = {}) const
    {
        return answersOf(m_model.body(), m_filtered, rows, task);
    }

private:
    const Model &m_model;
    Dataset m_filtered;
};

} // namespace coppice
