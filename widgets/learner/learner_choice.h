#pragma once

#include "core/learners/learner.h"

#include <QComboBox>
#include <QString>
#include <QWidget>

#include <optional>

namespace coppice {

/// Every learner, family by family in columns.
class LearnerChoice : public QComboBox {
    Q_OBJECT

public:
    explicit LearnerChoice(QWidget *parent = nullptr);

    const Learner &learner() const;
    void setLearner(const Learner &learner) { setCurrentIndex(placeOf(learner)); }
    /// Greys it if there is an objection. It can still be picked, to read why.
    void setObjection(const Learner &learner, const std::optional<Objection> &objection);

    void showPopup() override;

private:
    int placeOf(const Learner &learner) const { return findText(QString::fromStdString(learner.name())); }
};

} // namespace coppice
