#pragma once

#include "core/evaluation/evaluation.h"

#include <QStackedWidget>

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QTableView;
class QTableWidget;

namespace coppice {

class ConfusionModel;

struct ResultsHeading {
    QString title;
    QString method;
    QString commandLine;
    QString commandRemark;
};

/// How a model did in its test.
class ResultsPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit ResultsPage(QWidget *parent = nullptr);

    void showResults(const ResultsHeading &heading, std::shared_ptr<const Evaluation> evaluation);

    /// Says why there are no results.
    void showHint(const QString &hint);

signals:
    void cellChosen(coppice::LabelIndex actual, coppice::LabelIndex predicted);

private:
    QWidget *createClassTables();
    void showFigures(const Evaluation &evaluation);
    void showClasses(const Evaluation &evaluation);

    QLabel *m_hint;
    QLabel *m_title;
    QLabel *m_method;
    QHBoxLayout *m_figures;
    ConfusionModel *m_confusion;
    QTableView *m_matrix;
    QTableWidget *m_byClass;
    QWidget *m_classTables;
    QLabel *m_commandHeading;
    QLineEdit *m_command;
    QLabel *m_commandRemark;
};

} // namespace coppice
