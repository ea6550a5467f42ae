/** The lessons. Each turns its experiments' values into drawings and captions. Start at {@link Topic}. */
package leafveil.classroom.lessons;
