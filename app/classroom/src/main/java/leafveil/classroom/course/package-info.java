/** What a lesson is made of: steps, slides, questions and their text. It knows no lesson and no toolkit. */
package leafveil.classroom.course;
