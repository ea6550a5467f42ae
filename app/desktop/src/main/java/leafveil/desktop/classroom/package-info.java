/** Shows the lessons of {@code app/classroom}. It knows what a step and a drawing are, and nothing of any lesson. */
package leafveil.desktop.classroom;
