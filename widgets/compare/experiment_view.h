#pragma once

#include "core/experiments/experiment_table.h"

#include <QString>
#include <QWidget>

#include <functional>

class QLabel;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace coppice {

class Sheet;

/// Sets up an experiment, and shows its table.
class ExperimentView : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentView(QWidget *parent = nullptr);

    const Experiment &experiment() const { return m_experiment; }
    void setExperiment(Experiment experiment);
    /// Null if there is none.
    void showTable(const ExperimentTable *table);

signals:
    void openTableWanted();
    void tablesWanted();
    void samplesWanted();
    void learnerWanted();
    void openingWanted();
    void runWanted();
    void savingWanted();

private:
    QPushButton *makeButton(const QString &objectName, const QString &text, const std::function<void()> &act);
    void showPlan();

    Experiment m_experiment;
    QListWidget *m_tables;
    QListWidget *m_learners;
    QSpinBox *m_folds;
    QSpinBox *m_repeats;
    QPushButton *m_run;
    QPushButton *m_save;
    Sheet *m_results;
    QLabel *m_remark;
};

} // namespace coppice
