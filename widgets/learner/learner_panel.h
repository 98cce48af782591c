#pragma once

#include "core/learners/learner.h"
#include "widgets/options/option_form.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace coppice {

class LearnerChoice;

/// For each learner in the registry's order, why it cannot take the data, if it cannot.
using Objections = std::vector<std::optional<Objection>>;

/// Picks a learner and sets its options. All that it shows comes from the learners' declarations.
class LearnerPanel : public QWidget {
    Q_OBJECT

public:
    explicit LearnerPanel(QWidget *parent = nullptr);

    /// Without filters.
    LearnerSpec spec() const;
    void setSpec(const LearnerSpec &spec);

    /// Greys the learners that object. They can still be picked, to read why.
    void setObjections(Objections objections);
    bool canLearn() const;

    void setNames(const TableNames &names);

    /// Moves on to the first learner that can take the data, if the present one cannot.
    void pickSuitable();

signals:
    void changed();

    /// The line of a filter that would let the learner take the data.
    void remedyRequested(const QString &filter);

    /// The help for the option with the focus; empty when it leaves.
    void helpOffered(const QString &help);

private:
    void makeForm(std::size_t learner, const Settings &settings);
    void showLearner();

    std::size_t chosen() const;

    LearnerChoice *m_learners;
    QLabel *m_summary;
    QLabel *m_objection;
    QPushButton *m_remedy;
    std::vector<OptionForm *> m_forms; ///< Each is made when its learner is first picked.
    TableNames m_names;
    Objections m_objections;
};

} // namespace coppice
