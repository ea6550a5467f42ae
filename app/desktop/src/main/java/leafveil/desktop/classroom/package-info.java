/** The lessons as slides. Each has a few beats, which a clicker steps through, and shows an experiment that it has just run. */
package leafveil.desktop.classroom;
