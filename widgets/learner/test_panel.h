#pragma once

#include "core/evaluation/test_plan.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QPushButton;
class QSpinBox;

namespace coppice {

/// Chooses how a learner is tested.
class TestPanel : public QWidget {
    Q_OBJECT

public:
    explicit TestPanel(QWidget *parent = nullptr);

    /// For a test file the plan's table is still empty: it can be read only once there is a model.
    TestPlan plan() const;

    QString testFile() const { return m_testFile; }
    void setTestFile(const QString &path);

    /// Offers its columns to group and order by, and no more folds than it has rows.
    void setTable(const Dataset &table);

    /// Every field, for a project to keep.
    QJsonObject state() const;
    void restore(const QJsonObject &state);

signals:
    void testFileRequested();

private:
    enum Way : std::uint8_t { Folds, EachRow, Percentage, Time, File, TrainingRows };

    void showFields();

    QFormLayout *m_form;
    QComboBox *m_way;
    QComboBox *m_time;
    QSpinBox *m_folds;
    QSpinBox *m_percent;
    QSpinBox *m_stretches;
    QSpinBox *m_repeats;
    QSpinBox *m_seed;
    QComboBox *m_group;
    QPushButton *m_chooseFile;
    QString m_testFile;
    int m_wantedFolds;
};

} // namespace coppice
