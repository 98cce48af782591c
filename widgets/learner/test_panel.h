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

    /// A table of a few rows cannot fill the usual ten folds.
    void setRowCount(std::size_t rows);

signals:
    void testFileRequested();

private:
    enum Way : std::uint8_t { Folds, EachRow, Percentage, File, TrainingRows };

    void showFields();

    QFormLayout *m_form;
    QComboBox *m_way;
    QSpinBox *m_folds;
    QSpinBox *m_percent;
    QSpinBox *m_seed;
    QPushButton *m_chooseFile;
    QString m_testFile;
    int m_wantedFolds;
};

} // namespace coppice
