#pragma once

#include "support/tables.h"
#include "support/window_driver.h"

#include <QTimer>

#include <random>

namespace coppice::testing {

/// Uses a window at random, and never waits for its jobs. It answers dialogs too, and gives file dialogs only
/// names in a folder of its own.
class Monkey {
public:
    Monkey(WindowDriver &app, std::uint32_t seed);

    void act();

    /// The latest things that it did.
    QString trail() const { return m_trail.join('\n'); }

private:
    int below(qsizetype count) { return static_cast<int>(m_random() % static_cast<std::uint32_t>(count)); }
    template <class List>
    auto oneOf(const List &list)
    {
        return list.at(below(std::ssize(list)));
    }
    void note(const QString &deed, const QObject *target);

    void useWidgetIn(QWidget &window);
    void triggerAction();
    void editCell();
    void pressKey(QWidget &widget);
    void answerWhatIsOpen();
    void answerFileDialog(QFileDialog &dialog);

    WindowDriver &m_app;
    std::mt19937 m_random;
    Scratch m_folder;
    QStringList m_trail;
    QTimer m_answerer;
};

} // namespace coppice::testing
