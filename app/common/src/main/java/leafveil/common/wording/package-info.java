/** The SDK's typed results and failures in words: English, Spanish and Portuguese. */
package leafveil.common.wording;
