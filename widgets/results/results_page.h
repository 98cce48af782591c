#pragma once

#include "core/evaluation/evaluation.h"

#include <QStackedWidget>

class QGridLayout;
class QLabel;
class QLineEdit;
class QTableView;
class QTableWidget;

class QTabBar;

namespace coppice {

class ConfusionModel;
class CurvesView;
class FactsView;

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

    enum class Part : std::uint8_t { Summary, Curves, Model };
    Part part() const;
    void showPart(Part part);
    /// These two are made on first use.
    CurvesView *curves();
    FactsView *facts();

signals:
    void cellChosen(coppice::LabelIndex actual, coppice::LabelIndex predicted);
    void partChosen();
    void curveNeeded();
    void tuningRequested();
    void leafChosen(std::size_t leaf);

private:
    QWidget *createClassTables();
    void showFigures(const Evaluation &evaluation);
    void showClasses(const Evaluation &evaluation);

    QLabel *m_hint;
    QLabel *m_title;
    QLabel *m_method;
    QTabBar *m_partChoice;
    QStackedWidget *m_parts;
    CurvesView *m_curves = nullptr;
    FactsView *m_facts = nullptr;
    QGridLayout *m_figures;
    ConfusionModel *m_confusion;
    QTableView *m_matrix;
    QTableWidget *m_byClass;
    QWidget *m_classTables;
    QLabel *m_commandHeading;
    QLineEdit *m_command;
    QLabel *m_commandRemark;
};

} // namespace coppice
