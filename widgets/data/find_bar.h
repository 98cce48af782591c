#pragma once

#include "core/edits/find_replace.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace coppice {

class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(QWidget *parent = nullptr);

    /// Shows the bar, ready for typing.
    void start();

    TextSearch search() const;
    std::string replacement() const;
    bool isLimitedToColumn() const;
    void showOutcome(const QString &text);

signals:
    void nextRequested();
    void replaceRequested();
    void replaceAllRequested();
    void closed();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QLineEdit *m_text;
    QLineEdit *m_replacement;
    QCheckBox *m_matchesCase;
    QCheckBox *m_wholeCell;
    QCheckBox *m_thisColumn;
    QLabel *m_outcome;
};

} // namespace coppice
