package leafveil.models.training.head;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.IntConsumer;

/** Limited-memory BFGS with a backtracking line search, for a smooth convex loss. */
final class Lbfgs {
    private static final int MEMORY = 8;
    private static final int MAX_HALVINGS = 20;
    private static final double SUFFICIENT_DECREASE = 1e-4;

    /** Returns the loss at a point, and fills in its gradient. */
    interface Loss {
        double at(float[] point, float[] gradient);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Move(float[] step, float[] change, double curvature) {}

    private Lbfgs() {}

    /** Starts from zero. */
    static float[] minimise(Loss loss, int size, int iterations, IntConsumer done) {
        float[] point = new float[size];
        float[] gradient = new float[size];
        double value = loss.at(point, gradient);
        Deque<Move> moves = new ArrayDeque<>();
        for (int iteration = 1; iteration <= iterations; iteration++) {
            float[] direction = newtonStep(gradient, moves);
            double slope = dot(direction, gradient);
            float[] nextGradient = new float[size];
            for (int halvings = 0; halvings < MAX_HALVINGS; halvings++) {
                double length = Math.scalb(1.0, -halvings);
                float[] next = plus(point, -length, direction);
                double nextValue = loss.at(next, nextGradient);
                if (nextValue < value - SUFFICIENT_DECREASE * length * slope) {
                    float[] step = plus(next, -1, point);
                    float[] change = plus(nextGradient, -1, gradient);
                    moves.addLast(new Move(step, change, Math.max(1e-12, dot(step, change))));
                    point = next;
                    gradient = nextGradient;
                    value = nextValue;
                    break;
                }
            }
            if (!Arrays.equals(gradient, nextGradient)) {
                // No step helps, so this is the minimum as far as floats can tell.
                break;
            }
            if (moves.size() > MEMORY) {
                moves.removeFirst();
            }
            done.accept(iteration - 1);
        }
        done.accept(iterations);
        return point;
    }

    /** The gradient times an estimate of the inverse Hessian, by the two-loop recursion. */
    private static float[] newtonStep(float[] gradient, Deque<Move> moves) {
        float[] step = gradient;
        Deque<Double> shares = new ArrayDeque<>();
        for (Move move : moves.reversed()) {
            shares.push(dot(move.step, step) / move.curvature);
            step = plus(step, -shares.getFirst(), move.change);
        }
        double scale = moves.isEmpty()
                ? 1 / Math.sqrt(dot(gradient, gradient))
                : moves.getLast().curvature / dot(moves.getLast().change, moves.getLast().change);
        step = plus(new float[step.length], scale, step);
        for (Move move : moves) {
            step = plus(step, shares.pop() - dot(move.change, step) / move.curvature, move.step);
        }
        return step;
    }

    private static float[] plus(float[] values, double factor, float[] others) {
        float[] sum = new float[values.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = values[i] + (float) factor * others[i];
        }
        return sum;
    }

    private static double dot(float[] left, float[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += (double) left[i] * right[i];
        }
        return sum;
    }
}
